import VASSAL.build.module.Map;
import VASSAL.build.module.map.MenuDisplayer;
import VASSAL.build.module.map.PieceMover;
import VASSAL.build.widget.PieceSlot;
import VASSAL.counters.Deck;
import VASSAL.counters.DragBuffer;
import VASSAL.counters.EventFilter;
import VASSAL.counters.GamePiece;
import VASSAL.counters.KeyBuffer;
import VASSAL.counters.PieceCloner;
import VASSAL.counters.PieceVisitorDispatcher;
import VASSAL.counters.Properties;
import VASSAL.tools.NamedKeyStroke;
import java.awt.Component;
import java.awt.Point;
import java.awt.event.InputEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseListener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.KeyStroke;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;

/** What a player does with the mouse and the keyboard. */
public final class PlayCommands {
  private static MouseEvent mouse(Map map, int kind, Point at) {
    int held = kind == MouseEvent.MOUSE_PRESSED ? InputEvent.BUTTON1_DOWN_MASK : 0;
    return new MouseEvent(map.getView(), kind, 0, held, at.x, at.y, 1, false, MouseEvent.BUTTON1);
  }

  private static boolean rejects(GamePiece piece, String filterName) {
    return piece.getProperty(filterName) instanceof EventFilter filter
        && filter.rejectEvent(mouse(piece.getMap(), MouseEvent.MOUSE_PRESSED, piece.getPosition()));
  }

  /** Selects "piece" and the pieces in "also". */
  private static GamePiece select(Args args) {
    GamePiece piece = args.piece();
    if (rejects(piece, Properties.SELECT_EVENT_FILTER) || Boolean.TRUE.equals(piece.getProperty(Properties.INVISIBLE_TO_ME))) {
      throw new Driver.Refused(piece.getName() + " cannot be selected");
    }
    KeyBuffer.getBuffer().clear();
    if (!(piece instanceof Deck)) KeyBuffer.getBuffer().add(piece);
    for (String id : args.<String>list("also")) KeyBuffer.getBuffer().add(Args.piece(id));
    KeyBuffer.getBuffer().setClickPoint(piece.getPosition());
    return piece;
  }

  private static String drop(Args args, Map map) throws Exception {
    if (DragBuffer.getBuffer().isEmpty()) throw new Driver.Refused("nothing can be dragged from there");
    GamePiece first = DragBuffer.getBuffer().getIterator().nextPiece();
    Driver.invoke(PieceMover.class, map.getPieceMover(), "performDrop", args.point(map));
    return first.getId();
  }

  public static String drag(Args args) throws Exception {
    GamePiece piece = select(args);
    if (rejects(piece, Properties.MOVE_EVENT_FILTER) || Boolean.TRUE.equals(piece.getProperty(Properties.NON_MOVABLE))) {
      throw new Driver.Refused(piece.getName() + " cannot be moved");
    }
    DragBuffer.getBuffer().clear();
    Object picker = Driver.field(PieceMover.class, "selectionProcessor").get(piece.getMap().getPieceMover());
    ((PieceVisitorDispatcher) picker).accept(piece);
    return drop(args, args.has("map") ? args.map() : piece.getMap());
  }

  public static String place(Args args) throws Exception {
    for (PieceSlot slot : Driver.module().getAllDescendantComponentsOf(PieceSlot.class)) {
      if (!args.text("slot").equals(slot.getConfigureName()) && !args.text("slot").equals(slot.getGpId())) continue;
      GamePiece piece = PieceCloner.getInstance().clonePiece(slot.getPiece());
      piece.setProperty(Properties.PIECE_ID, slot.getGpId());
      KeyBuffer.getBuffer().clear();
      DragBuffer.getBuffer().clear();
      DragBuffer.getBuffer().add(piece);
      return drop(args, args.map());
    }
    throw new Driver.Refused("no slot is named " + args.text("slot"));
  }

  private static void collect(Component[] components, String prefix, java.util.Map<String, JMenuItem> items) {
    for (Component component : components) {
      if (!(component instanceof JMenuItem item) || !item.isEnabled()) continue;
      if (item instanceof JMenu menu) collect(menu.getMenuComponents(), prefix + menu.getText() + " > ", items);
      else items.putIfAbsent(prefix + item.getText(), item);
    }
  }

  private static java.util.Map<String, JMenuItem> items(JPopupMenu popup) {
    var items = new LinkedHashMap<String, JMenuItem>();
    if (popup != null) collect(popup.getComponents(), "", items);
    return items;
  }

  private static void pick(java.util.Map<String, JMenuItem> items, String label) {
    if (!items.containsKey(label)) throw new Driver.Refused("the menu offers " + items.keySet() + ", not " + label);
    items.get(label).doClick(0);
  }

  public static Object menu(Args args) {
    return items(MenuDisplayer.createPopup(select(args), true)).keySet();
  }

  public static void choose(Args args) {
    pick(items(MenuDisplayer.createPopup(select(args), true)), args.text("item"));
  }

  public static void key(Args args) {
    select(args);
    KeyStroke stroke = KeyStroke.getKeyStroke(args.text("stroke")); // Swing's own spelling: ctrl D
    if (stroke == null) {
      stroke = args.text("name").isEmpty()
          ? KeyStroke.getKeyStroke(args.number("code"), args.number("modifiers"))
          : NamedKeyStroke.of(args.text("name")).getKeyStroke();
    }
    Driver.module().sendAndLog(KeyBuffer.getBuffer().keyCommand(stroke));
  }

  /** A left click, through all the map's mouse listeners. Gives the items of any menu that it opens. */
  public static Object click(Args args) throws Exception {
    Map map = args.map();
    KeyBuffer.getBuffer().setSuppressActionButtons(false);
    var modal = (List<?>) Driver.field(Map.class, "mouseListenerStack").get(map);
    var listener = (MouseListener)
        (modal.isEmpty() ? Driver.field(Map.class, "multicaster").get(map) : modal.get(modal.size() - 1));
    listener.mousePressed(mouse(map, MouseEvent.MOUSE_PRESSED, args.point()));
    listener.mouseReleased(mouse(map, MouseEvent.MOUSE_RELEASED, args.point()));
    MenuElement[] open = MenuSelectionManager.defaultManager().getSelectedPath();
    var items = items(open.length > 0 ? (JPopupMenu) open[0] : null);
    MenuSelectionManager.defaultManager().clearSelectedPath();
    if (args.has("item")) pick(items, args.text("item"));
    return items.keySet();
  }

  private static java.util.Map<String, AbstractButton> toolbar() {
    List<Component> bars = new ArrayList<>(List.of(Driver.module().getToolBar()));
    Map.getMapList().forEach(map -> bars.add(map.getToolBar()));
    var buttons = new LinkedHashMap<String, AbstractButton>();
    for (Component bar : bars) {
      for (AbstractButton button : Watcher.find(bar, AbstractButton.class)) {
        String label = button.getText() == null || button.getText().isBlank() ? button.getToolTipText() : button.getText();
        if (label != null && button.isVisible() && button.isEnabled()) buttons.putIfAbsent(label, button);
      }
    }
    return buttons;
  }

  public static Object buttons(Args args) {
    return toolbar().keySet();
  }

  public static void press(Args args) {
    AbstractButton button = toolbar().get(args.text("label"));
    if (button == null) throw new Driver.Refused("the toolbars offer " + toolbar().keySet() + ", not " + args.text("label"));
    button.doClick(0);
  }
}
