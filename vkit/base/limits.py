"""Every limit on input, in one place. The manual's reference derives from the comments."""

MB = 1024 * 1024

TEXT_FILE_BYTES = 64 * MB  # a record, a TOML file or a CSV file
RECORD_LINE_CHARS = 10_000  # characters in a line of a record
RECORD_GIVEN_GROUPS = 100  # runs of given lines with claims between them
HISTORY_SIZE = 5_000_000  # moves times the pieces at the start, in a game that is shown step by step
CSV_ROWS = 100_000  # rows of a CSV file
CSV_COLUMNS = 200  # columns of a CSV file
INFERENCE_MOVES = 10_000  # moves tried in reading one player turn of somebody else's module
INFERENCE_ATTACKS = 5_000  # different attacks that are considered for one combat phase of it
INFERENCE_GROUPINGS = 100_000  # ways tried to share that phase's dice among them
INFERENCE_RIVALS = 300  # moves tried for another reading of a phase that decides something lasting
SEARCH_MOVES = 20_000  # moves tried to explain one gap between two logs
TOML_NESTING = 100  # nesting of TOML tables and arrays
RULES_EXTENDS_DEPTH = 16  # rules files that extend one another

ARCHIVE_BYTES = 4096 * MB  # a module, an extension or a log, as a zip file
ARCHIVE_UNPACKED_BYTES = 8192 * MB  # all entries of a zip file, unpacked
ARCHIVE_ENTRY_BYTES = 2000 * MB  # one entry of a zip file, unpacked
ARCHIVE_READ_BYTES = 256 * MB  # an entry that must be held in memory, such as the build file
ARCHIVE_ENTRIES = 200_000  # entries in a zip file
ARCHIVE_DIRECTORY_BYTES = 32 * MB  # a zip file's directory
ARCHIVE_RATIO = 400  # ratio of unpacked to packed size
ARCHIVE_RATIO_FROM_BYTES = 32 * MB  # unpacked size up to which any ratio is allowed
SMALL_FILE_MEMORY_BYTES = 850 * MB  # memory that a log or module under 1 MB may need, estimated from its text
SMALL_FILE_MEMORY_RATIO = 4_000  # the same, in times the size of the file, where that allows more
XML_NESTING = 100  # nesting of XML elements
XML_ELEMENTS = 250_000  # elements in a build file, or components in the TOML files of a source folder
SHEET_SIDE = 50  # rows of a Rolling Ranch sheet, and spaces in a row

LOG_TEXT_BYTES = 512 * MB  # the commands of one log or save, decoded
LOG_SMALL_TEXT_BYTES = 64 * MB  # the same, of a file under 1 MB
LOG_COMMAND_BYTES = 32 * MB  # one command of a log
LOG_COMMANDS = 5_000_000  # commands in a log
LOG_COMMANDS_PER_MB = 250_000  # commands in a log, for each MB of its file or part of one
LOG_NESTING = 2_000  # nesting of a log's traits, or of its commands
BOARD_SIDE = 200  # columns, and rows, of a hex map
GRAPH_POSITIONS = 200_000  # positions in the graph of a game's moves
ROSTER_UNITS = 10_000  # units in all War of Kingdoms factions together

MOST_TRAITS = 2_000  # traits in one piece, with its prototypes expanded
LINTED_TRAITS = 2_000_000  # traits of all expanded pieces in which the lint looks for loops and clashes
LINTED_PIXELS = 1_000_000_000  # pixels that the lint decodes; of further images it reads the start and end
PROTOTYPE_NESTING = 200  # prototypes inside one another, in a piece that is set out or refreshed
EXPANDED_BYTES = 400 * MB  # memory for the pieces that are set out or refreshed, with prototypes expanded
DEEPEST_PIECE = 20  # pieces inside the traits of pieces; a deeper one is kept as text
EXPRESSION_STEPS = 20_000  # steps to work out an expression, with those that it uses; past it, it is unknown
EXPRESSION_DEPTH = 200  # nesting of an expression that is worked out, with those that it uses
EXPRESSION_CHARS = 100_000  # characters in an expression that is worked out, or in any of its values
EXPRESSION_PATTERN_CHARS = 1_000  # characters in a regular expression that is matched
EXPRESSION_PATTERN_BYTES = 256 * 1024  # memory for matching one regular expression
SOURCE_COPIES = 1_000  # copies of one row of a CSV file
SOURCE_PIECES = 50_000  # rows read, or pieces made, from all CSV files of a folder
SOURCE_TRAITS = 300_000  # traits of the pieces made from all CSV files of a folder, counting copies once
SOURCE_PIECE_BYTES = 64 * MB  # those pieces as Vassal stores them, counting each copy
SPREADSHEET_CELLS = 2_000_000  # rows times columns, in a CSV file or all sheets of an .xlsx or .ods file
SPREADSHEET_TEXT_BYTES = 64 * MB  # text in all cells of an .xlsx or .ods file
SOURCE_PICTURE_BYTES = 200 * MB  # pictures made from all templates of a folder
RANCH_MODULE_SPACES = 200  # spaces of a sheet in a Rolling Ranch module

GAME_HEXES = 40_000  # hexes of a game folder's map
GAME_UNITS = 5_000  # units of a game folder
GAME_ENTRY_HEXES = 800  # entry hexes of one reinforcement
GAME_MECHANICS = 300  # tables of mechanics in a game.toml
LISTED_MOVES = 2_000  # attacks, or other countless moves, that are listed before a list is cut
PICTURE_PIXELS = 170_000_000  # pixels in an image, or in a PNG that is drawn
SMALL_PICTURE_PIXELS = 40_000_000  # the same, for a PNG that is drawn from less than 1 MB
UNPACKED_PIXELS = 2_000_000_000  # pixels of all the images in such a PNG, each time that one is shown
IMAGE_BYTES = 256 * MB  # an image that is drawn
DRAWN_IMAGE_BYTES = 512 * MB  # all the images that are drawn from one module
SVG_BYTES = 64 * MB  # an SVG image that is drawn
SVG_ELEMENTS = 300_000  # elements in it, counting what each `use` stands for
SVG_FILTER_WORK = 1_000  # times that a filter in it reads each pixel; a costlier one is left out
PNG_SECONDS = 30  # seconds for a PNG of SVG images, plus 1 for each million pixels or bytes or 20 images
LABEL_CHARS = 10_000  # characters that are drawn of a label
DRAWN_CELLS = 200_000  # cells that are drawn of one board's grids
