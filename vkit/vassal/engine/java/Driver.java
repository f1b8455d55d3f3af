import VASSAL.Info;
import VASSAL.build.GameModule;
import VASSAL.build.module.BasicLogger;
import VASSAL.i18n.Localization;
import VASSAL.launch.Player;
import VASSAL.launch.StandardConfig;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.swing.SwingUtilities;

/**
 * Opens a module in Vassal and obeys one JSON command a line.
 *
 * <p>Arguments: the module, then the classes that hold commands. A command is a public static method that
 * takes {@link Args}; it runs on Swing's thread, and what it returns is the reply.
 */
public final class Driver {
  /** Something that a player could not do, such as choosing a menu item that is not offered. */
  static final class Refused extends RuntimeException {
    Refused(String message) {
      super(message);
    }
  }

  private static final Map<String, Method> COMMANDS = new HashMap<>();

  static GameModule module() {
    return GameModule.getGameModule();
  }

  /** A field that Vassal keeps to itself. */
  static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Calls a method that Vassal keeps to itself. The name must not be overloaded at this arity. */
  static Object invoke(Class<?> owner, Object target, String name, Object... arguments) throws Exception {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        method.setAccessible(true);
        return method.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }

  private static void open(String path) throws IOException {
    Info.setConfig(new StandardConfig() {
      /** Vassal starts a Module Manager after each save. This makes that a process that ends at once. */
      @Override
      public Path getJavaBinPath() {
        return Path.of(System.getProperty("driver.noop"));
      }
    });
    new Player(new String[] {"--load", path}) {
      @Override
      protected void launch() throws IOException {
        Watcher.install();
        GameModule.init(createModule(createDataArchive()));
        createExtensionsLoader().addTo(module());
        Localization.getInstance().translate();
        for (String prompt : List.of(
            BasicLogger.PROMPT_NEW_LOG_START, BasicLogger.PROMPT_NEW_LOG_END, BasicLogger.PROMPT_LOG_COMMENT)) {
          module().getPrefs().setValue(prompt, false);
        }
        module().getPlayerWindow().setVisible(true);
      }
    };
  }

  private static void run(Args args, Map<String, Object> reply) {
    try {
      Method command = COMMANDS.get(args.text("command"));
      if (command == null) throw new NoSuchMethodException(args.text("command"));
      reply.put("result", command.invoke(null, args));
    } catch (Throwable thrown) {
      while (thrown instanceof InvocationTargetException) thrown = thrown.getCause();
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      if (thrown instanceof Refused) reply.put("refused", thrown.getMessage());
      else reply.put("failed", trace.toString());
    }
  }

  /** Waits for what Vassal has put off until later, such as start-up commands. */
  private static void settle() throws Exception {
    for (int i = 0; i < 3; i++) SwingUtilities.invokeAndWait(() -> {});
  }

  @SuppressWarnings("unchecked")
  public static void main(String[] arguments) throws Exception {
    PrintStream out = System.out;
    PrintStream err = System.err;
    System.setOut(err);
    try {
      for (String name : List.of(arguments).subList(1, arguments.length)) {
        for (Method method : Class.forName(name).getDeclaredMethods()) {
          if (Modifier.isPublic(method.getModifiers())) COMMANDS.put(method.getName(), method);
        }
      }
      open(arguments[0]);
      var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line; (line = in.readLine()) != null; ) {
        Args args = new Args((Map<String, Object>) Json.read(line));
        Map<String, Object> reply = Json.object();
        Watcher.expect(args.list("answers"));
        SwingUtilities.invokeAndWait(() -> run(args, reply));
        settle();
        Watcher.report(reply);
        out.println(Json.write(reply));
        out.flush();
      }
    } catch (Throwable thrown) {
      thrown.printStackTrace(err);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
