#pragma once

#include <QString>

#include <optional>
#include <string_view>

class QLabel;
class QWidget;

namespace volery {

/// A label that shows any text as it is, never as markup, in one of the style sheet's roles.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// Gives `widget` another of the style sheet's roles.
void setRole(QWidget& widget, const char* role);

/// A tooltip that shows `text` as it is.
QString plainTip(const QString& text);

/// A menu entry or button that shows `text` as it is, where an ampersand would mark a key.
QString plainEntry(QString text);

/// With its first letter in upper case, in any alphabet.
QString withCapital(const QString& text);

/// `max_turn_rate` as "Max turn rate".
QString captionOf(std::string_view key);

/// "Max turn rate" as "Max Turn Rate", for a menu.
QString inTitleCase(QString text);

/// With at most `digits` significant digits, but every digit before the point.
QString numberText(double value, int digits);

/// With commas between the thousands.
QString countText(qint64 count);

/// Takes a point or a comma before the decimals.
std::optional<double> parseNumber(const QString& text);

/// As `parseNumber`, except that in "10,000" and "10.000" the mark separates thousands.
std::optional<double> parseCount(const QString& text);

} // namespace volery
