#include "widgets/controls/number_field.h"

#include "widgets/controls/text.h"

#include <QLocale>
#include <QPainter>
#include <QRegularExpression>

namespace volery {

namespace {

constexpr int fewestDigits = 4;
constexpr int allDigits = 15;
constexpr int fieldPadding = 5;

/// As in "1,500", unless the user's own decimal mark is the comma.
bool mayBeThousands(const QString& typed)
{
    static const QRegularExpression grouped(R"(^-?[1-9]\d{0,2},\d{3}$)");
    return QLocale::system().decimalPoint() != "," && grouped.match(typed).hasMatch();
}

} // namespace

NumberField::NumberField(bool wholeNumbers)
    : wholeNumbers_(wholeNumbers)
    , mostDigits_(fewestDigits)
{
    setAlignment(Qt::AlignRight);
}

void NumberField::display(std::optional<double> value)
{
    value_ = value;
    showValue();
}

void NumberField::fillWithDigits()
{
    mostDigits_ = 9;
}

void NumberField::setLetter(const QString& letter)
{
    letter_ = letter;
    setTextMargins(fontMetrics().horizontalAdvance(letter) + 1, 0, 0, 0);
}

void NumberField::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (letter_.isEmpty())
        return;
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(fieldPadding, 0, 0, 0), Qt::AlignVCenter, letter_);
}

void NumberField::resizeEvent(QResizeEvent* event)
{
    QLineEdit::resizeEvent(event);
    showValue();
}

// At rest a number is cut to fit. One that is about to be edited shows all its digits.
QString NumberField::valueText() const
{
    if (!value_)
        return {};
    if (hasFocus())
        return numberText(*value_, allDigits);
    const int room = width() - textMargins().left() - 2 * fieldPadding - 2;
    int digits = mostDigits_;
    while (digits > fewestDigits
           && fontMetrics().horizontalAdvance(numberText(*value_, digits)) > room)
        --digits;
    return numberText(*value_, digits);
}

void NumberField::enter(const QString& typed)
{
    const auto reading = readNumber(typed, accessibleName(), wholeNumbers_);
    if (const auto* number = std::get_if<double>(&reading))
        emit entered(*number);
    else if (typed.isEmpty())
        emit emptied();
    else
        emit misread(std::get<QString>(reading));
}

std::variant<double, QString> readNumber(const QString& typed, const QString& what, bool whole)
{
    if (!whole && mayBeThousands(typed)) {
        return NumberField::tr("%1: \"%2\" could mean %3 or %4. Type one of those.")
            .arg(what, typed, QString(typed).remove(','), QString(typed).replace(',', '.'));
    }
    if (const auto number = whole ? parseCount(typed) : parseNumber(typed))
        return *number;
    return NumberField::tr("%1 needs a number, not \"%2\".").arg(what, typed);
}

} // namespace volery
