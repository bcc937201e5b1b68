"""How much of a member's writing is read. docs/limits.md gives the reasons."""

LONGEST_MESSAGE = 100_000
MOST_COMMANDS = 200
MOST_COMMAND_LINES = 2000
# In HTML tags, from the root of the page.
DEEPEST_MARKUP = 256
