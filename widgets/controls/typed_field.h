#pragma once

#include <QLineEdit>

namespace volery {

/// Shows a value as text and takes a new one. Enter or leaving the field enters it, and Esc gives
/// it up; both keys hand the keyboard back to the window's shortcuts.
class TypedField : public QLineEdit {
protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    /// Does not disturb what is being typed.
    void showValue();

private:
    virtual QString valueText() const = 0;
    virtual void enter(const QString& typed) = 0;
};

/// Whether a field is being asked to give up the key for Undo or Redo to the window.
bool asksForUndoKey(const QEvent& event);

/// Enters what is being typed in a field, if anything is, so that a command acts on it.
void finishTyping();

} // namespace volery
