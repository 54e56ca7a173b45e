#include "widgets/controls/text.h"

#include <QLabel>
#include <QRegularExpression>
#include <QStyle>

#include <cmath>

namespace volery {

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setIndent(0);
    label->setProperty("role", role);
    return label;
}

void setRole(QWidget& widget, const char* role)
{
    if (widget.property("role").toString() == role)
        return;
    widget.setProperty("role", role);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    widget.update();
}

QString plainTip(const QString& text)
{
    // Tooltips guess whether they hold markup, so the only safe text is markup that is escaped.
    constexpr int longestUnwrapped = 60;
    const QString wrapping = text.size() > longestUnwrapped ? "pre-wrap" : "pre";
    return text.isEmpty()
             ? text
             : "<p style='white-space: " + wrapping + "'>" + text.toHtmlEscaped() + "</p>";
}

QString plainEntry(QString text)
{
    return text.replace('&', "&&").simplified();
}

QString withCapital(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

QString captionOf(std::string_view key)
{
    return withCapital(QString::fromUtf8(QByteArrayView(key)).replace('_', ' '));
}

QString inTitleCase(QString text)
{
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (at == 0 || (text[at - 1] == ' ' && !QStringView(text).mid(at).startsWith(u"of ")))
            text[at] = text[at].toUpper();
    }
    return text;
}

std::optional<double> parseNumber(const QString& text)
{
    bool valid = false;
    const double value = text.trimmed().replace(',', '.').toDouble(&valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> parseCount(const QString& text)
{
    static const QRegularExpression grouped(R"(^\s*-?[1-9]\d{0,2}([,. ])\d{3}(\1\d{3})*\s*$)");
    const QRegularExpressionMatch match = grouped.match(text);
    return parseNumber(match.hasMatch() ? QString(text).remove(match.captured(1)) : text);
}

} // namespace volery
