#include "command_cost.h"

#include "volery/base/error.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QProcess>

#include <fmt/core.h>

#include <fstream>

namespace volery::bench {
namespace {

/// 0 once the process has gone.
double peakMegabytes(qint64 process)
{
    std::ifstream status(fmt::format("/proc/{}/status", process));
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:")
            status >> kilobytes;
    }
    return kilobytes * 1024 / 1e6;
}

} // namespace

CommandCost costOfCommand(const QStringList& arguments, const QString& folder)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    QElapsedTimer clock;
    clock.start();
    process.start(VOLERY_CLI, arguments);
    CommandCost cost;
    while (!process.waitForFinished(20) && process.state() != QProcess::NotRunning)
        cost.megabytes = std::max(cost.megabytes, peakMegabytes(process.processId()));
    cost.seconds = double(clock.nsecsElapsed()) / 1e9;
    cost.summary = QJsonDocument::fromJson(process.readAllStandardOutput()).object();
    if (process.exitCode() != 0 || cost.summary.isEmpty())
        throw RunError("volery-cli failed: " + process.readAllStandardError().toStdString());
    return cost;
}

} // namespace volery::bench
