import VASSAL.build.module.PredefinedSetup;
import VASSAL.build.widget.PieceSlot;
import VASSAL.counters.GamePiece;
import VASSAL.counters.PieceCloner;
import VASSAL.counters.Properties;
import VASSAL.counters.Stack;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** What `vkit try` asks of a module. */
public final class TrialCommands {
  /** The set-ups that start a game, which menus do not. */
  static List<PredefinedSetup> startingSetups() {
    return Driver.module().getAllDescendantComponentsOf(PredefinedSetup.class).stream()
        .filter(setup -> !setup.isMenu())
        .toList();
  }

  public static Object setups(Args args) {
    return startingSetups().stream().map(setup -> String.valueOf(setup.getConfigureName())).toList();
  }

  /** Vassal moves an extension that it refuses to this folder, and says why only in the chat. */
  public static Object refusedExtensions(Args args) throws Exception {
    String[] refused = new File(System.getProperty("user.home"), "module_ext/inactive").list();
    if (refused == null || refused.length == 0) return List.of();
    return List.of("turned off " + String.join(", ", refused) + ": " + String.join(" ", GameCommands.chat(args)));
  }

  /** Builds each slot's piece with its prototypes, and draws it. */
  public static void buildPieces(Args args) {
    for (PieceSlot slot : Driver.module().getAllDescendantComponentsOf(PieceSlot.class)) {
      attempt(slot.getConfigureName(), () -> {
        if (slot.getPiece() != null) look(PieceCloner.getInstance().clonePiece(slot.getPiece()));
      });
    }
  }

  /** Draws each piece of the open game. */
  public static void drawPieces(Args args) {
    if (!Driver.module().getGameState().isGameStarted()) throw new IllegalStateException("no game has started");
    for (GamePiece piece : new ArrayList<>(Driver.module().getGameState().getAllPieces())) {
      if (!(piece instanceof Stack)) attempt("with the id " + piece.getId(), () -> look(piece));
    }
  }

  /** What Vassal does to show a piece and its menu. */
  private static void look(GamePiece piece) {
    Graphics2D graphics = new BufferedImage(64, 64, BufferedImage.TYPE_INT_ARGB).createGraphics();
    piece.getName();
    piece.boundingBox();
    piece.draw(graphics, 32, 32, null, 1.0);
    if (piece.getMap() != null) piece.getProperty(Properties.KEY_COMMANDS);
    graphics.dispose();
  }

  private static void attempt(String piece, Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | StackOverflowError thrown) {
      LoggerFactory.getLogger(TrialCommands.class).error("the piece " + piece + ": ", thrown);
    }
  }
}
