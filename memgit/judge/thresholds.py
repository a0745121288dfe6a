"""The shares and sizes at which the judge changes its answer. A share runs from 0 to 1."""

# `worth`, in words of prose
FEWEST_WORDS = 4
FEWEST_WORDS_OF_AN_ORDER = 3
FULL_STATEMENT = 14
WORDS_OF_A_LABEL = 3  # that is read by its last word

# `relate`: how much of an entry a sure update must say again
KEPT_WORDS = 0.7
KEPT_WORDS_OF_A_STATUS = 0.5
KEPT_LENGTH = 0.8
KEPT_WORDS_OF_AN_EDIT = 0.9
KEPT_OF_EACH_CLAUSE = 1 / 3
LONG_ENTRY = 10  # words; in a shorter one every word counts
NAMES_TELL_UP_TO = 16  # words

# `relate`: whether two texts are about one matter
REWRITE_OPENING = 3  # words in common
REWRITE_WORDS = 0.75
FEWEST_TO_REWRITE = 5  # words
RETELLS = 0.8  # of the old words
TOUCHES_ON = 0.4  # of the new words
REPEATS_ITS_SUBJECT = 0.5
RETELLING_MARGIN = 0.15
PLAIN_SENTENCE = 20  # words at most
SCOPE_TELLS_UP_TO = 8  # words
SAME_ROW_TITLE = 0.6
LONGEST_NUMBERED_SUBJECT = 6  # words

# `repeats`, in words
FIELD_OF_A_FORM = 12
ONE_WORD_TELLS_UP_TO = 7

# Work that is over: how much of the task or the fault a report must name
NAMES_THE_TASK = 0.75
NAMES_THE_FAULT = 0.5
SURELY_NAMES_THE_FAULT = 0.6
FOLLOWS_THE_REMEDY = 0.3

# Working notes: how much of an earlier statement a later one must name
LIFTS = 0.5
ANSWERS = 0.4
SETTLES = 0.6
KEEPS_A_CONSTRAINT = 0.6
NAMES_IT = 0.5
HINTS_AT_IT = 0.3
VAGUE_DECISION = 8  # terms

# Topics: whether one text covers another
COVERED = 0.8
DWARFED = 0.45  # of the other's weight
DWARFED_IF_TERSE = 0.9
NEW_TERMS = 3  # make a thought of its own
NEW_SIGN_PAIRS = 0.6  # the same, as a share

# Topics: what lowers a likeness, and what joins two groups
HEAVIEST_TERM_DISCOUNT = 0.35
BREVITY_DISCOUNT = 0.7
ONE_FRAME = 0.55
WEAK_LIKENESS = 0.75
GROUPS_ALIKE = 0.7  # of the threshold for two statements
GROUP_JOINS = 0.6  # of the likeness within a group
STATEMENT_JOINS = 0.42
