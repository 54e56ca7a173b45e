#include "cli_fixture.h"

#include <QJsonDocument>

namespace volery {

QJsonObject Outcome::json() const
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object();
}

void Cli::start(const QStringList& arguments)
{
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    process.setProcessEnvironment(environment);
    process.start(VOLERY_CLI, arguments);
}

Outcome Cli::finish()
{
    constexpr int patienceInMilliseconds = 300'000;
    const bool exited = process.waitForFinished(patienceInMilliseconds)
                     && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Outcome Cli::run(const QStringList& arguments)
{
    start(arguments);
    return finish();
}

std::string Cli::hashOfRun(const QStringList& arguments)
{
    const Outcome outcome = run(QStringList{"run"} + arguments);
    const std::string hash = outcome.json()["hash"].toString().toStdString();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(hash, testing::MatchesRegex("[0-9a-f]{16}"));
    return hash;
}

} // namespace volery
