import VASSAL.tools.BugDialog;
import VASSAL.tools.DialogUtils;
import VASSAL.tools.ErrorDialog;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Toolkit;
import java.awt.event.ComponentEvent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.RepaintManager;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;
import org.slf4j.LoggerFactory;

/** Answers prompts, collects error dialogs and logged problems, and keeps Swing from painting. */
final class Watcher {
  private static final Queue<String> ANSWERS = new ConcurrentLinkedQueue<>();
  private static final Queue<Object> ERRORS = new ConcurrentLinkedQueue<>();
  private static final Queue<Object> PROMPTS = new ConcurrentLinkedQueue<>();

  static void install() {
    var appender = new AppenderBase<ILoggingEvent>() {
      @Override
      protected void append(ILoggingEvent event) {
        if (!event.getLevel().isGreaterOrEqual(Level.WARN)) return;
        var thrown = event.getThrowableProxy();
        String text = event.getFormattedMessage() + (thrown == null ? "" : ThrowableProxyUtil.asString(thrown));
        ERRORS.add(text);
        System.out.println(text);
      }
    };
    appender.start();
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(appender);
    Toolkit.getDefaultToolkit().addAWTEventListener(event -> {
      if (event.getID() == ComponentEvent.COMPONENT_SHOWN && event.getSource() instanceof Dialog dialog) {
        if (dialog.isModal()) SwingUtilities.invokeLater(() -> answer(dialog));
      }
    }, AWTEvent.COMPONENT_EVENT_MASK);
    if (Boolean.getBoolean("driver.paint")) return;
    RepaintManager.setCurrentManager(new RepaintManager() {
      @Override
      public void addDirtyRegion(JComponent component, int x, int y, int width, int height) {}
    });
  }

  static void expect(List<String> answers) {
    ANSWERS.clear();
    ANSWERS.addAll(answers);
  }

  /** Moves what has been collected into a reply. Vassal reports each problem once, so it must forget them. */
  static void report(Map<String, Object> reply) throws Exception {
    reply.put("errors", drain(ERRORS));
    reply.put("prompts", drain(PROMPTS));
    ((Collection<?>) Driver.field(ErrorDialog.class, "reportedDataWarnings").get(null)).clear();
    DialogUtils.setDisabled(BugDialog.class, false);
  }

  private static List<Object> drain(Queue<Object> queue) {
    List<Object> items = new ArrayList<>();
    while (!queue.isEmpty()) items.add(queue.poll());
    return items;
  }

  /** Every component of a kind under a root. */
  static <T> List<T> find(Component root, Class<T> kind) {
    List<T> found = new ArrayList<>();
    if (kind.isInstance(root)) found.add(kind.cast(root));
    if (root instanceof Container parent) {
      for (Component child : parent.getComponents()) found.addAll(find(child, kind));
    }
    return found;
  }

  private static void answer(Dialog dialog) {
    if (!dialog.isVisible()) return;
    List<String> words = new ArrayList<>(List.of(String.valueOf(dialog.getTitle())));
    find(dialog, JLabel.class).forEach(label -> words.add(label.getText()));
    find(dialog, JTextComponent.class).forEach(area -> words.add(area.getText()));
    words.removeIf(word -> word == null || word.isBlank());
    String text = String.join(" | ", words);
    String answer = ANSWERS.poll();
    if (answer != null && (press(dialog, answer) || (fill(dialog, answer) && press(dialog, "OK")))) {
      PROMPTS.add(text);
      return;
    }
    ERRORS.add("dialog: " + text + (answer == null ? "" : " (does not offer " + answer + ")"));
    dialog.dispose();
  }

  private static boolean press(Dialog dialog, String label) {
    for (JButton button : find(dialog, JButton.class)) {
      if (label.equalsIgnoreCase(button.getText())) {
        button.doClick(0);
        return true;
      }
    }
    return false;
  }

  private static boolean fill(Dialog dialog, String answer) {
    for (JComboBox<?> box : find(dialog, JComboBox.class)) {
      box.setSelectedItem(answer);
      return answer.equals(String.valueOf(box.getSelectedItem()));
    }
    for (JList<?> list : find(dialog, JList.class)) {
      for (int i = 0; i < list.getModel().getSize(); i++) {
        if (answer.equals(String.valueOf(list.getModel().getElementAt(i)))) list.setSelectedIndex(i);
      }
      return answer.equals(String.valueOf(list.getSelectedValue()));
    }
    for (JTextComponent field : find(dialog, JTextComponent.class)) {
      if (field.isEditable()) {
        field.setText(answer);
        return true;
      }
    }
    return false;
  }
}
