"""A module's sides, options, help menu, set-ups and translations."""

from __future__ import annotations

from typing import Literal

from vkit.vassal.components.base import TEXT_INSIDE, Component, component, xml
from vkit.vassal.components.common import (
    ALWAYS_NEVER_OR_PREFERENCE,
    ALWAYS_OR_NEVER,
    FILE,
    IN_MODULE,
    Folder,
    description_field,
    hotkey_field,
    icon_field,
    name_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.kinds import (
    BOOLEAN,
    EXPRESSION,
    IMAGE,
    INTEGER,
    TEXT,
    choice,
)
from vkit.vassal.values import Key


@component(".module.folder.ModuleSubFolder", IN_MODULE)
class ModuleFolder(Folder):
    """A folder in a module."""


@component(".module.BasicCommandEncoder", "Module", single=True)
class CommandEncoder(Component):
    """Reads and writes the standard traits and commands."""


@component(".module.Chatter", "Module", single=True)
class Chatter(Component):
    """The chat window."""


@component(".module.KeyNamer", "Module", single=True)
class KeyNamer(Component):
    """Names key strokes in menus."""


@component(".module.PlayerRoster", "Module", single=True)
class PlayerRoster(Component):
    """Holds the sides, and has the button with which a player leaves one."""

    text: str = text_field("buttonText", "Retire")
    tooltip: str = tooltip_field(
        "Switch sides, become an observer, or allow another player to take your side in this game",
        "buttonToolTip",
    )
    icon: str = icon_field(attribute="buttonIcon")
    hotkey: Key | None = hotkey_field("buttonKeyStroke")


@component("entry", "PlayerRoster")
class Side(Component):
    """A side that a player can take."""

    name: str = name_field(TEXT_INSIDE)


@component(".module.GlobalOptions", "Module", single=True)
class GlobalOptions(Component):
    """Settings for the whole module, and its preferences."""

    description: str = description_field()
    others_can_unmask: Literal["always", "never", "preference"] = xml(
        ALWAYS_NEVER_OR_PREFERENCE,
        "nonOwnerUnmaskable",
        "never",
        "Whether players can unmask others' pieces.",
    )
    unmask_prompt: str = xml(TEXT, "promptString", "Opponents can unmask my pieces", "The preference's text.")
    report_moves: Literal["always", "never", "preference"] = xml(
        ALWAYS_NEVER_OR_PREFERENCE, "autoReport", "always", "Whether moves are reported in the chat."
    )
    player_id_format: str = xml(EXPRESSION, "playerIdFormat", "$PlayerName$", "What `$PlayerId$` stands for.")
    html_chat: Literal["always", "never"] = xml(
        ALWAYS_OR_NEVER, "chatterHTMLSupport", "never", "Whether the chat shows HTML."
    )
    closed_window_hotkeys: Literal["always", "never"] = xml(
        ALWAYS_OR_NEVER, "hotKeysOnClosedWindows", "never", "Whether the buttons of closed maps take hotkeys."
    )
    inventory_sees_all: Literal["always", "never"] = xml(
        ALWAYS_OR_NEVER, "inventoryForAll", "always", "Whether inventories list others' private maps."
    )
    send_leaves_trail: Literal["always", "never"] = xml(
        ALWAYS_OR_NEVER, "sendToLocationMoveTrails", "never", "Whether sending a piece adds to its trail."
    )
    keep_leading_zeros: bool = xml(
        BOOLEAN, "storeLeadingZeroIntegersAsStrings", False, "Numbers such as 0101 stay text."
    )
    drop_blank_choices: bool = xml(
        BOOLEAN, "purgeBlankPropertyPrompts", True, "Leave blank lines out of property prompts."
    )
    disable_indexes: bool = xml(
        BOOLEAN, "disablePieceIndexing", False, "Find pieces without the indexes that speed it up."
    )
    min_heap: int = xml(INTEGER, "minMaxHeap", 0, "The least memory that Vassal allows itself, in MB.")


@component("option", "GlobalOptions")
class Option(Component):
    """A setting of one of Vassal's own buttons, such as `undoHotKey` or `stepIcon`."""

    name: str = name_field()
    value: str = xml(TEXT, TEXT_INSIDE, "", "Its value, as Vassal stores it.")


@component(".module.Documentation", "Module", single=True)
class HelpMenu(Component):
    """Holds the items of the Help menu."""

    def _usual_children(self) -> list[Component]:
        return [AboutScreen()]


@component(".module.documentation.AboutScreen", "HelpMenu")
class AboutScreen(Component):
    """A picture with the module's name and version. The first is also the splash screen."""

    name: str = xml(TEXT, "title", "About Module", "The menu item.", absent="")
    image: str = xml(IMAGE, "fileName", "/images/Splash.png", "The picture.", absent="")


@component(".module.documentation.HelpFile", "HelpMenu")
class HelpFile(Component):
    """A text or HTML file that Vassal shows in a window."""

    name: str = xml(TEXT, "title", "Help", "The menu item.", absent="help")
    file: str = xml(FILE, "fileName", "", "The file.")
    source: Literal["archive", "resource", "file"] = xml(
        choice("archive", "resource", "file"),
        "fileType",
        "archive",
        "Whether it is in the module, in Vassal or on the disk.",
    )
    section: Literal["user", "vassal"] = xml(
        choice("user", "vassal"), "vassalDoc", "user", "The part of the menu that it is in."
    )


@component(".module.documentation.BrowserHelpFile", "HelpMenu")
class BrowserHelp(Component):
    """Pages that open in a browser. They are zipped in `help/`, under the item's name with `_` for spaces."""

    name: str = xml(TEXT, "title", "", "The menu item.")
    start_page: str = xml(TEXT, "startingPage", "", "The first page, or a web address.")


@component(".module.documentation.BrowserPDFFile", "HelpMenu")
class PdfHelp(Component):
    """A PDF file that opens in the player's reader."""

    name: str = xml(TEXT, "title", "Show PDF file", "The menu item.")
    file: str = xml(FILE, "pdfFile", "", "The file in the module.", absent="MyRulebook.PDF")


@component(".module.documentation.Tutorial", "HelpMenu")
class Tutorial(Component):
    """A log that teaches the game."""

    name: str = xml(TEXT, "name", "", "The menu item.")
    file: str = xml(FILE, "logfile", "", "The log in the module.")
    offer_at_start: bool = xml(BOOLEAN, "launchOnStartup", False, "Offer it when the module is first opened.")
    prompt: str = xml(TEXT, "promptMessage", "Load the tutorial?", "That offer.")
    welcome: str = xml(
        TEXT,
        "welcomeMessage",
        'Hit the "Step forward" button in the toolbar to step through the tutorial',
        "Its first words in the chat.",
    )


@component(".module.PredefinedSetup", "Module PredefinedSetup")
class PredefinedSetup(Component):
    """An item of the File menu that starts a game, or a menu of such items."""

    name: str = name_field()
    description: str = description_field()
    is_menu: bool = xml(BOOLEAN, "isMenu", False, "It is a menu of other set-ups.")
    use_file: bool = xml(BOOLEAN, "useFile", True, "It loads `file`. Otherwise it starts an empty game.")
    file: str = xml(FILE, "file", "", "The saved game in the module.")


@component("VASSAL.i18n.Language", "Module", single=True)
class Translations(Component):
    """Holds the translations."""


@component("VASSAL.i18n.Translation", "Translations")
class Translation(Component):
    """A language, whose texts are in the module's `Module_xx.properties`."""

    locale: str = xml(TEXT, "locale", "en,", "The language and the country, such as `pt,BR` or `fr,`.")


@component(".module.ExtensionElement", "Extension")
class ExtensionElement(Component):
    """One component that an extension adds to its module."""

    target: str = xml(
        TEXT, "target", "", "The path of the module's component that it goes in; empty for the module itself."
    )
