import VASSAL.build.AbstractBuildable;
import VASSAL.build.Buildable;
import VASSAL.build.Builder;
import VASSAL.build.Configurable;
import VASSAL.build.module.GameRefresher;
import VASSAL.script.ExpressionInterpreter;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.w3c.dom.Document;

/** What Vassal makes of a module's components and expressions. */
public class ComponentCommands {
  /** The build file that Vassal's editor would save. */
  public static Object buildFile(Args args) {
    return Driver.module().buildString();
  }

  /** The XML of a new component of each class: bare, or `furnished` as the editor adds it. */
  public static Object newComponents(Args args) throws Exception {
    List<String> made = new ArrayList<>();
    for (String name : args.<String>list("classes")) {
      Buildable component = (Buildable) Class.forName(name).getConstructor().newInstance();
      if (args.list("furnished").contains(name)) component.build(null);
      Document document = Builder.createNewDocument();
      document.appendChild(component.getBuildElement(document));
      made.add(Builder.toString(document));
    }
    return made;
  }

  /** Whether Vassal can build each of these XML elements. */
  public static Object loads(Args args) throws Exception {
    List<Boolean> verdicts = new ArrayList<>();
    for (String xml : args.<String>list("elements")) {
      Document document = Builder.createDocument(new ByteArrayInputStream(xml.getBytes("UTF-8")));
      try {
        Builder.create(document.getDocumentElement());
        verdicts.add(true);
      } catch (RuntimeException refused) {
        verdicts.add(false);
      }
    }
    return verdicts;
  }

  /** Every class of Vassal's own that a build file can name. */
  public static Object buildableClasses(Args args) throws Exception {
    Path root = Path.of(Builder.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    if (!Files.isDirectory(root)) root = FileSystems.newFileSystem(root).getPath("/");
    Set<String> names = new TreeSet<>();
    for (Path file : Files.walk(root.resolve("VASSAL")).toList()) {
      String path = root.relativize(file).toString();
      if (!path.endsWith(".class") || path.contains("$")) continue;
      String name = path.replace(".class", "").replace('/', '.');
      try {
        Class<?> found = Class.forName(name, false, Builder.class.getClassLoader());
        found.getConstructor();
        if (Buildable.class.isAssignableFrom(found) && !Modifier.isAbstract(found.getModifiers())) names.add(name);
      } catch (NoSuchMethodException | LinkageError unusable) {
        continue;
      }
    }
    return new ArrayList<>(names);
  }

  /** `parent child` for each class that the editor offers to add to a component of the module. */
  public static Object offeredComponents(Args args) {
    Set<String> offers = new TreeSet<>();
    collectOffers(Driver.module(), offers);
    return new ArrayList<>(offers);
  }

  private static void collectOffers(Buildable parent, Set<String> offers) {
    if (parent instanceof Configurable configurable) {
      for (Class<?> child : configurable.getAllowableConfigureComponents()) {
        offers.add(parent.getClass().getName() + " " + child.getName());
      }
    }
    if (parent instanceof AbstractBuildable holder) {
      for (Buildable child : holder.getBuildables()) collectOffers(child, offers);
    }
  }

  /** Whether BeanShell accepts each expression. None is evaluated. */
  public static Object parses(Args args) {
    List<Boolean> verdicts = new ArrayList<>();
    for (String code : args.<String>list("expressions")) {
      try {
        new ExpressionInterpreter("{" + code + "}");
        verdicts.add(true);
      } catch (Exception | Error refused) {
        verdicts.add(false);
      }
    }
    return verdicts;
  }

  /** Tools, Refresh Counters. */
  public static Object refresh(Args args) {
    new GameRefresher(Driver.module()).execute(Set.of(), null);
    return null;
  }
}
