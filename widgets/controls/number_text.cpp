#include "widgets/controls/text.h"

#include <QLocale>

#include <cmath>

namespace volery {

QString numberText(double value, int digits)
{
    const bool fillsDigits = std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e16;
    // Adding zero turns -0 into 0.
    return fillsDigits ? QString::number(value, 'f', 0) : QString::number(value + 0.0, 'g', digits);
}

QString countText(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

} // namespace volery
