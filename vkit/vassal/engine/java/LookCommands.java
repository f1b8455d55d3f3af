import VASSAL.build.module.Map;
import VASSAL.build.widget.PieceSlot;
import VASSAL.counters.Deck;
import VASSAL.counters.Decorator;
import VASSAL.counters.GamePiece;
import VASSAL.counters.Stack;
import VASSAL.script.expression.Expression;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javax.imageio.ImageIO;
import javax.swing.RootPaneContainer;

/** What is on the table, and what Vassal makes of a definition. Nothing here changes the game. */
public final class LookCommands {
  private static String text(Object value) {
    return Objects.toString(value, null);
  }

  private static Object describe(GamePiece piece, Args args) {
    var properties = Json.object();
    for (String name : args.<String>list("properties")) properties.put(name, text(piece.getProperty(name)));
    Map map = piece.getMap();
    Point at = piece.getPosition();
    return Json.object(
        "id", piece.getId(),
        "name", Decorator.getInnermost(piece).getName(),
        "map", map == null ? null : map.getMapName(),
        "x", at.x,
        "y", at.y,
        "location", map == null ? null : map.locationName(at),
        "deck", piece.getParent() instanceof Deck deck ? deck.getDeckName() : null,
        "properties", properties,
        "type", args.flag("definitions") ? piece.getType() : null,
        "state", args.flag("definitions") ? piece.getState() : null);
  }

  public static Object pieces(Args args) {
    var where = (java.util.Map<?, ?>) args.values().get("where");
    return Driver.module().getGameState().getAllPieces().stream()
        .filter(piece -> !(piece instanceof Stack))
        .filter(piece -> where.entrySet().stream().allMatch(e -> e.getValue().equals(text(piece.getProperty(e.getKey())))))
        .sorted(Comparator.comparing(GamePiece::getId))
        .map(piece -> describe(piece, args))
        .toList();
  }

  public static Object decks(Args args) {
    var decks = Json.object();
    for (GamePiece piece : Driver.module().getGameState().getAllPieces()) {
      if (piece instanceof Deck deck) decks.put(deck.getDeckName(), deck.getId());
    }
    return decks;
  }

  public static Object slots(Args args) {
    return Driver.module().getAllDescendantComponentsOf(PieceSlot.class).stream()
        .map(slot -> Json.object("name", slot.getConfigureName(), "gpid", slot.getGpId(), "built", slot.getPiece() != null))
        .toList();
  }

  public static Object properties(Args args) {
    var values = Json.object();
    for (String name : args.<String>list("names")) {
      values.put(name, text(args.has("piece") ? args.piece().getProperty(name) : Driver.module().getProperty(name)));
    }
    return values;
  }

  public static String evaluate(Args args) throws Exception {
    return Expression.createExpression(args.text("expression"))
        .evaluate(args.has("piece") ? args.piece() : Driver.module(), null, false, Driver.module(), null);
  }

  public static Object locations(Args args) {
    Map map = args.map();
    List<Object> results = new ArrayList<>();
    for (List<Number> pair : args.<List<Number>>list("points")) {
      Point point = new Point(pair.get(0).intValue(), pair.get(1).intValue());
      Point snapped = map.snapTo(new Point(point));
      results.add(Json.object("name", map.locationName(point), "x", snapped.x, "y", snapped.y));
    }
    return results;
  }

  /** Paints a whole map at full size, or else every open window where it stands on the screen. */
  public static void screenshot(Args args) throws Exception {
    Dimension size = Toolkit.getDefaultToolkit().getScreenSize();
    if (args.has("map")) {
      Dimension full = args.map().mapSize();
      size = new Dimension(args.map().mapToComponent(full.width), args.map().mapToComponent(full.height));
    }
    BufferedImage image = new BufferedImage(size.width, size.height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    if (args.has("map")) args.map().paintRegion(graphics, new Rectangle(size));
    else {
      for (Window window : Window.getWindows()) {
        if (!window.isShowing() || !(window instanceof RootPaneContainer frame)) continue;
        window.validate();
        frame.getRootPane().printAll(graphics.create(window.getX(), window.getY(), window.getWidth(), window.getHeight()));
      }
    }
    ImageIO.write(image, "png", new File(args.text("path")));
  }

  public static void maximize(Args args) {
    Component window = Driver.module().getPlayerWindow();
    window.setBounds(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize()));
  }
}
