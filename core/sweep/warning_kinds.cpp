#include "volery/sweep/warning_kinds.h"

#include <QRegularExpression>

namespace volery {

bool WarningKinds::add(const std::string& warning)
{
    constexpr std::size_t mostKinds = 40;
    static const QRegularExpression number(R"(-?\d+(\.\d+)?(e[-+]?\d+)?)");
    return kinds_.size() < mostKinds
        && kinds_.insert(QString::fromStdString(warning).remove(number).toStdString()).second;
}

} // namespace volery
