import VASSAL.build.GameModule;
import VASSAL.build.module.BasicLogger;
import VASSAL.build.module.Chatter;
import VASSAL.build.module.DiceButton;
import VASSAL.build.module.GameSetupStep;
import VASSAL.build.module.GameState;
import VASSAL.build.module.GlobalOptions;
import VASSAL.build.module.PlayerRoster;
import VASSAL.build.module.PredefinedSetup;
import VASSAL.build.module.SpecialDiceButton;
import VASSAL.build.module.map.BoardPicker;
import VASSAL.build.module.metadata.SaveMetaData;
import VASSAL.command.Command;
import VASSAL.counters.KeyBuffer;
import java.awt.Component;
import java.io.BufferedInputStream;
import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;
import javax.swing.Action;
import javax.swing.text.Document;

/** Games, seats, logs, chat and chance. */
public final class GameCommands {
  private static final Queue<Number> RIGGED = new ArrayDeque<>();
  private static final Random RANDOM = new Random() {
    @Override
    public int nextInt(int bound) {
      if (RIGGED.isEmpty()) return super.nextInt(bound);
      return Objects.checkIndex(RIGGED.poll().intValue() - 1, bound);
    }
  };
  private static int chatRead;

  private static GameState state() {
    return Driver.module().getGameState();
  }

  private static BasicLogger logger() {
    return Driver.module().getBasicLogger();
  }

  private static Action loggerAction(String name) throws Exception {
    return (Action) Driver.field(BasicLogger.class, name).get(logger());
  }

  private static void become(Args args) {
    Driver.module().getPrefs().setValue(GameModule.REAL_NAME, args.text("player"));
    Driver.module().getPrefs().setValue(GameModule.SECRET_NAME, args.text("password"));
    GameModule.setUserId(args.text("password"));
    GameModule.setTempUserId(null);
    KeyBuffer.getBuffer().clear();
  }

  private static boolean join(String side) {
    PlayerRoster roster = Driver.module().getPlayerRoster();
    if (roster == null || side == null || side.equals(PlayerRoster.getMySide())) return false;
    if (!side.equals(PlayerRoster.OBSERVER) && !roster.getAvailableSides().contains(side)) {
      throw new Driver.Refused("the side " + side + " is not among " + roster.getAvailableSides());
    }
    Command add = new PlayerRoster.Add(
        roster, GameModule.getActiveUserId(), GlobalOptions.getInstance().getPlayerId(), side);
    add.execute();
    Driver.module().sendAndLog(add);
    return true;
  }

  /** Closes any game, and arranges to take the side at the moment when Vassal's wizard would ask for it. */
  @SuppressWarnings("unchecked")
  private static void prepare(Args args) throws Exception {
    Driver.field(BasicLogger.class, "beginningState").set(logger(), null);
    if (state().isGameStarted()) {
      state().setModified(false);
      state().closeGame();
    }
    become(args);
    var steps = (List<GameSetupStep>) Driver.field(GameState.class, "setupSteps").get(state());
    steps.removeIf(step -> step instanceof PlayerRoster || step instanceof Seat);
    steps.add(new Seat(args.text("side")));
    steps.removeIf(step -> step instanceof AnyBoard);
    if (args.flag("anyBoard")) steps.add(0, new AnyBoard());
  }

  /** A step of Vassal's wizard that is done as soon as it is asked about. */
  private interface SilentStep extends GameSetupStep {
    default String getStepTitle() {
      return "";
    }

    default Component getControls() {
      return null;
    }

    default void finish() {}
  }

  private record Seat(String side) implements SilentStep {
    public boolean isFinished() {
      join(side);
      return true;
    }
  }

  /** Takes a map's first board wherever the player would be asked for one. */
  private record AnyBoard() implements SilentStep {
    public boolean isFinished() {
      for (var map : VASSAL.build.module.Map.getMapList()) {
        BoardPicker picker = map.getBoardPicker();
        if (picker.isFinished()) continue;
        var first = Stream.of(picker.getAllowableBoardNames()).limit(1).map(picker::getBoard).toList();
        new BoardPicker.SetBoards(picker, new ArrayList<>(first)).execute();
      }
      return true;
    }
  }

  public static void newGame(Args args) throws Exception {
    prepare(args);
    if (!args.has("setup") && !args.has("number")) {
      ((Action) Driver.field(GameState.class, "newGame").get(state())).actionPerformed(null);
      return;
    }
    List<PredefinedSetup> setups = TrialCommands.startingSetups();
    for (PredefinedSetup setup : args.has("number") ? List.of(setups.get(args.number("number"))) : setups) {
      if (args.has("setup") && !args.text("setup").equals(setup.getConfigureName())) continue;
      if (!setup.isUseFile() || setup.getFileName() == null) setup.launch();
      else {
        state().loadGameInForeground(setup.getConfigureName(), new BufferedInputStream(setup.getSavedGameContents()));
        state().freshenStartupGlobalKeyCommands(Driver.module());
      }
      return;
    }
    throw new Driver.Refused("no set-up is named " + args.text("setup"));
  }

  public static void load(Args args) throws Exception {
    prepare(args);
    if (!state().loadGame(new File(args.text("path")), false, true)) {
      throw new Driver.Refused("Vassal did not load " + args.text("path"));
    }
  }

  public static String sit(Args args) throws Exception {
    String before = PlayerRoster.getMySide();
    become(args);
    boolean joined = join(args.text("side"));
    PlayerRoster roster = Driver.module().getPlayerRoster();
    String after = PlayerRoster.getMySide();
    if (roster != null) Driver.invoke(PlayerRoster.class, roster, "fireSideChange", before, after);
    if (joined) state().doStartupGlobalKeyCommands(true);
    return after;
  }

  public static int step(Args args) throws Exception {
    int steps = 0;
    for (; logger().isReplaying() && (!args.has("count") || steps < args.number("count")); steps++) {
      loggerAction("stepAction").actionPerformed(null);
    }
    return steps;
  }

  public static void undo(Args args) throws Exception {
    if (!loggerAction("undoAction").isEnabled()) throw new Driver.Refused("there is nothing to undo");
    loggerAction("undoAction").actionPerformed(null);
  }

  /** What Begin Logfile does once its file chooser has closed. */
  public static void beginLog(Args args) throws Exception {
    ((List<?>) Driver.field(BasicLogger.class, "logOutput").get(logger())).clear();
    Driver.field(BasicLogger.class, "outputFile").set(logger(), new File(args.text("path")));
    Driver.field(BasicLogger.class, "beginningState").set(logger(), state().getRestoreCommand());
    Driver.field(BasicLogger.class, "metadata").set(logger(), new SaveMetaData());
    Driver.field(BasicLogger.class, "dontUndoPast").set(logger(), 0);
    loggerAction("undoAction").setEnabled(false);
    loggerAction("endLogAction").setEnabled(true);
  }

  public static void endLog(Args args) throws Exception {
    if (!logger().isLogging()) throw new Driver.Refused("no log has been begun");
    loggerAction("endLogAction").actionPerformed(null);
  }

  public static void save(Args args) throws Exception {
    state().saveGame(new File(args.text("path")));
  }

  public static void seed(Args args) throws Exception {
    Driver.field(GameModule.class, "RNG").set(Driver.module(), RANDOM);
    for (Class<?> kind : List.of(DiceButton.class, SpecialDiceButton.class)) { // each keeps the generator it began with
      for (Object button : Driver.module().getAllDescendantComponentsOf(kind)) Driver.field(kind, "ran").set(button, RANDOM);
    }
    if (args.has("seed")) RANDOM.setSeed(args.number("seed"));
    RIGGED.clear();
    RIGGED.addAll(args.list("rolls"));
  }

  public static void say(Args args) throws Exception {
    Chatter chatter = Driver.module().getChatter();
    chatter.send((String) Driver.invoke(Chatter.class, chatter, "formatChat", args.text("text")), args.text("text"));
  }

  public static List<String> chat(Args args) throws Exception {
    Document document = (Document) Driver.field(Chatter.class, "doc").get(Driver.module().getChatter());
    String text = document.getText(chatRead, document.getLength() - chatRead);
    chatRead = document.getLength();
    return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
