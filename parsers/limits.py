"""How much of a member's writing is read. docs/limits.md gives the reasons."""

LONGEST_MESSAGE = 100_000
# In one message: words of the game, with names and numbers; and sentences.
MOST_TERMS = 3000
MOST_SENTENCES = 3000
# In words and signs. A longer one is read as two.
LONGEST_SENTENCE = 400
MOST_COMMANDS = 200
MOST_COMMAND_LINES = 2000
# In HTML tags, from the root of the page.
DEEPEST_MARKUP = 256
