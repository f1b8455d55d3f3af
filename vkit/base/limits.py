"""Every limit on input, in one place. The manual's reference lists them."""

MB = 1024 * 1024

TEXT_FILE_BYTES = 64 * MB  # a record, a TOML file or a CSV file
RECORD_LINE_CHARS = 10_000
RECORD_GIVEN_GROUPS = 100  # runs of given lines with claims between them
TOML_NESTING = 100
RULES_EXTENDS_DEPTH = 16

ARCHIVE_BYTES = 4096 * MB  # a module, an extension or a log
ARCHIVE_UNPACKED_BYTES = 8192 * MB
ARCHIVE_ENTRY_BYTES = 2000 * MB
ARCHIVE_READ_BYTES = 256 * MB  # an entry that must be held in memory, such as the build file
ARCHIVE_ENTRIES = 200_000
ARCHIVE_DIRECTORY_BYTES = 32 * MB
ARCHIVE_RATIO = 400  # unpacked to packed size
ARCHIVE_RATIO_FROM_BYTES = 32 * MB  # less than this may be compressed to any degree
XML_NESTING = 100
XML_ELEMENTS = 1_000_000
SHEET_SIDE = 50  # rows of a score sheet, and spaces in a row

LOG_TEXT_BYTES = 512 * MB  # the commands of one log or save, decoded
LOG_COMMAND_BYTES = 32 * MB
LOG_COMMANDS = 5_000_000
LOG_NESTING = 5_000  # traits in a piece, or commands inside commands
BOARD_SIDE = 200  # columns, and rows, of a hex map
ROSTER_UNITS = 10_000  # in all factions together

MOST_TRAITS = 2_000  # in one piece, with its prototypes expanded
DEEPEST_PIECE = 20  # pieces inside the traits of pieces; a deeper one is kept as text
SOURCE_COPIES = 1_000  # of one row of a CSV file
SOURCE_PIECES = 100_000  # made from all CSV files together
SOURCE_PICTURE_BYTES = 512 * MB  # made from all templates together
RANCH_MODULE_SPACES = 200  # of a sheet in a Rolling Ranch module
