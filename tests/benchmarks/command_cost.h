#pragma once

#include <QJsonObject>
#include <QStringList>

namespace volery::bench {

struct CommandCost {
    double seconds = 0;
    double megabytes = 0; ///< Resident, at the peak.
    QJsonObject summary;
};

/// Runs `volery-cli` in `folder`. Throws RunError if it fails.
CommandCost costOfCommand(const QStringList& arguments, const QString& folder = {});

} // namespace volery::bench
