#include "widgets/controls/typed_field.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QTimer>

namespace volery {

bool TypedField::event(QEvent* event)
{
    if (asksForUndoKey(*event) && (!isModified() || text() == valueText())) {
        setModified(false);
        event->ignore();
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride
        && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

void TypedField::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        setModified(false);
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter)
        clearFocus();
    else
        QLineEdit::keyPressEvent(event);
}

void TypedField::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    showValue();
    // After the click has placed the cursor, so that typing replaces the whole value.
    if (event->reason() == Qt::MouseFocusReason)
        QTimer::singleShot(0, this, &QLineEdit::selectAll);
}

void TypedField::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() == Qt::PopupFocusReason)
        return;
    if (isModified()) {
        setModified(false);
        enter(text().trimmed());
    }
    setText(valueText()); // Even if it is the same, so that the field forgets what was typed.
    setCursorPosition(0);
}

void TypedField::showValue()
{
    const QString shown = valueText();
    if (isModified() || shown == text())
        return;
    setText(shown);
    if (hasFocus())
        selectAll();
    else
        setCursorPosition(0);
}

bool asksForUndoKey(const QEvent& event)
{
    if (event.type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = static_cast<const QKeyEvent&>(event);
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

void finishTyping()
{
    QWidget* focus = QApplication::focusWidget();
    if (qobject_cast<QLineEdit*>(focus) || qobject_cast<QPlainTextEdit*>(focus))
        focus->clearFocus();
}

} // namespace volery
