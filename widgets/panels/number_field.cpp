#include "widgets/panels/number_field.h"

#include "widgets/look/text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QTimer>

namespace volery {

namespace {

/// As in "1,500", unless the user's own decimal mark is the comma.
bool mayBeThousands(const QString& typed)
{
    static const QRegularExpression grouped(R"(^-?[1-9]\d{0,2},\d{3}$)");
    return QLocale::system().decimalPoint() != "," && grouped.match(typed).hasMatch();
}

} // namespace

NumberField::NumberField(bool wholeNumbers)
    : wholeNumbers_(wholeNumbers)
{
    setAlignment(Qt::AlignRight);
}

void NumberField::display(std::optional<double> value)
{
    value_ = value;
    if (!isModified())
        showValue();
}

void NumberField::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        setModified(false);
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter)
        clearFocus();
    else
        QLineEdit::keyPressEvent(event);
}

void NumberField::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    if (!isModified())
        showValue();
    // After the click has placed the cursor, so that typing replaces the whole number.
    if (event->reason() == Qt::MouseFocusReason)
        QTimer::singleShot(0, this, &QLineEdit::selectAll);
}

void NumberField::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() == Qt::PopupFocusReason)
        return;
    if (isModified())
        enterTyped();
    showValue();
}

void NumberField::enterTyped()
{
    setModified(false);
    const QString typed = text().trimmed();
    if (!wholeNumbers_ && mayBeThousands(typed))
        emit misread(tr("%1: \"%2\" could mean %3 or %4. Type one of those.")
                         .arg(accessibleName(), typed, QString(typed).remove(','),
                              QString(typed).replace(',', '.')));
    else if (const auto number = wholeNumbers_ ? parseCount(typed) : parseNumber(typed))
        emit entered(*number);
    else if (typed.isEmpty())
        emit emptied();
    else
        emit misread(tr("%1 needs a number, not \"%2\".").arg(accessibleName(), typed));
}

void NumberField::showValue()
{
    // At rest a number is cut to fit. One that is about to be edited shows all its digits.
    const QString shown = value_ ? numberText(*value_, hasFocus() ? 15 : 4) : QString();
    if (shown == text())
        return;
    setText(shown);
    if (hasFocus())
        selectAll();
    else
        setCursorPosition(0);
}

void finishTyping()
{
    if (auto* field = qobject_cast<NumberField*>(QApplication::focusWidget()))
        field->clearFocus();
}

} // namespace volery
