#pragma once

#include "../../core/scenario/scratch_folder.h"

#include <QJsonObject>
#include <QProcess>

#include <gmock/gmock.h>

namespace volery {

struct Outcome {
    int status = 0; ///< -1 if the program crashed or hung.
    std::string out;
    std::string err;

    /// Empty unless standard output is exactly one JSON object.
    QJsonObject json() const;
};

/// Runs the real program as a child process, in a folder of its own.
class Cli : public testing::Test {
protected:
    void start(const QStringList& arguments);
    Outcome finish();
    Outcome run(const QStringList& arguments);

    /// The hash of a run that must succeed.
    std::string hashOfRun(const QStringList& arguments);

    ScratchFolder folder;
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

} // namespace volery
