#pragma once

#include <QLineEdit>

namespace volery {

/// Shows a number and takes a new one, with a point or a comma. Enter or leaving the field enters
/// it, and Esc gives it up; both keys hand the keyboard back to the window's shortcuts.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    explicit NumberField(bool wholeNumbers);

    /// Does not disturb what is being typed. Without a value, the field is empty.
    void display(std::optional<double> value);

signals:
    void entered(double value);
    void emptied();
    void misread(const QString& reason);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void enterTyped();
    void showValue();

    bool wholeNumbers_;
    std::optional<double> value_;
};

/// Enters what is being typed in a number field, if anything is, so that a command acts on it.
void finishTyping();

} // namespace volery
