"""The pages of Forumactif, in its six stock themes and in those that admins rewrite."""
