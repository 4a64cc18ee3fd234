package io.cachetriage.views.table;

import io.cachetriage.views.common.Mark;
import io.cachetriage.views.common.MarkIcon;
import io.cachetriage.views.common.Nodes;
import io.cachetriage.views.common.PlainText;
import java.util.function.Function;
import javafx.scene.control.TableCell;
import org.jspecify.annotations.Nullable;

/** A cell that shows its column's text for a row, as plain text on one line. */
final class TextCell<T> extends TableCell<T, T> {
    private final Column<T> column;
    private @Nullable MarkIcon icon;

    TextCell(Column<T> column) {
        this.column = column;
        if (!column.isFigure()) {
            Nodes.withFullTextTip(this);
        }
    }

    @Override
    protected void updateItem(@Nullable T row, boolean empty) {
        super.updateItem(row, empty);
        if (empty || row == null) {
            setText(null);
            setGraphic(null);
            return;
        }
        setText(PlainText.oneLine(column.text().apply(row)));
        Function<T, Mark> mark = column.mark();
        if (mark != null) {
            if (icon == null) {
                icon = new MarkIcon(mark.apply(row));
            }
            icon.show(mark.apply(row));
            setGraphic(icon);
        }
    }
}
