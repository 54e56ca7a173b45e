#include "widgets/experiment/typed_values.h"

#include "volery/base/error.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/toml_text.h"
#include "widgets/controls/text.h"

#include <QLineEdit>
#include <QRegularExpression>

#include <cmath>

namespace volery {

namespace {

InputError misread(const QLineEdit& field, const QString& wanted)
{
    const QString typed = field.text().trimmed();
    return InputError(
        (typed.isEmpty()
             ? QObject::tr("%1 needs %2.").arg(field.accessibleName(), wanted)
             : QObject::tr("%1 needs %2, not \"%3\".").arg(field.accessibleName(), wanted, typed))
            .toStdString());
}

/// At the commas that are outside quotes and brackets.
QStringList partsOf(const QString& text)
{
    QStringList parts{QString()};
    int depth = 0;
    QChar quote;
    bool isEscaped = false;
    for (const QChar letter : text) {
        if (!quote.isNull()) {
            const bool ends = letter == quote && !isEscaped;
            isEscaped = !isEscaped && quote == '"' && letter == '\\';
            quote = ends ? QChar() : quote;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else if (letter == ',' && depth == 0) {
            parts << QString();
            continue;
        } else {
            depth += int(letter == '[' || letter == '{') - int(letter == ']' || letter == '}');
        }
        parts.last() += letter;
    }
    return parts;
}

} // namespace

QLineEdit* formField(const QString& name, const QString& tip, const QString& whenEmpty)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setToolTip(plainTip(tip));
    field->setPlaceholderText(whenEmpty);
    field->setMaxLength(INT_MAX);
    field->setMinimumWidth(36);
    return field;
}

double numberIn(const QLineEdit& field)
{
    const std::optional<double> number = parseNumber(field.text());
    if (!number)
        throw misread(field, QObject::tr("a number"));
    return *number;
}

std::optional<std::int64_t> wholeNumberIn(const QLineEdit& field, std::int64_t least)
{
    if (field.text().trimmed().isEmpty())
        return std::nullopt;
    const std::optional<double> number = parseCount(field.text());
    if (!number || *number != std::floor(*number) || *number < double(least)
        || *number > limits::wholeNumber.max)
        throw misread(field, QObject::tr("a whole number from %1 up").arg(least));
    return std::int64_t(*number);
}

Value::List listIn(const QLineEdit& field)
{
    Value::List values;
    for (const QString& part : partsOf(field.text())) {
        if (!part.trimmed().isEmpty())
            values.push_back(parseValue(part.trimmed().toStdString()));
    }
    if (values.empty())
        throw misread(field, QObject::tr("one value or more, with commas between them"));
    return values;
}

QString listText(const Value::List& values)
{
    static const QRegularExpression plain(R"(\A[\w./-]+\z)");
    QStringList parts;
    for (const Value& value : values) {
        const auto* text = std::get_if<std::string>(&value.data);
        const bool isWord = text && plain.match(QString::fromStdString(*text)).hasMatch()
                         && parseValue(*text) == value;
        parts << QString::fromStdString(isWord ? *text : inlineToml(value));
    }
    return parts.join(", ");
}

} // namespace volery
