#include "cli_fixture.h"
#include "volery/base/spelling.h"
#include "volery/engine/version.h"

#include <QJsonArray>

namespace volery {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using Listing = Cli;

TEST_F(Listing, HelpAndVersion)
{
    EXPECT_THAT(run({"--help"}).out, AllOf(HasSubstr("run [SCENARIO]"), HasSubstr("examples")));
    EXPECT_THAT(run({"run", "--help"}).out, HasSubstr("--set PATH=VALUE"));
    EXPECT_THAT(run({"--version"}).out, HasSubstr(std::string(programVersion())));
}

TEST_F(Listing, CheckPassesAFileWithWarnings)
{
    folder.write("a b é.toml", "[parameters.absent]\nx = 1");
    const Outcome outcome = run({"check", "a b é.toml"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "a b é.toml: ok\n");
    EXPECT_THAT(outcome.err, StartsWith("warning: a b é.toml:1: parameters.absent"));
}

TEST_F(Listing, BehavioursAndTheirParameters)
{
    EXPECT_THAT(run({"behaviors"}).out, StartsWith("standard "));
    EXPECT_THAT(run({"behaviours", "Standard"}).out,
                HasSubstr("arbitration = \"sum\"  (sum, priority or average)"));
}

TEST_F(Listing, TheDefaultsListedAreThoseInForce)
{
    folder.write("empty.toml", "");
    QStringList explicitly{"empty.toml", "--steps", "9"};
    const std::string hash = hashOfRun(explicitly);
    const QJsonArray parameters
        = run({"behaviours", "standard", "--json"}).json()["parameters"].toArray();
    ASSERT_FALSE(parameters.empty());
    for (const QJsonValue parameter : parameters)
        explicitly << "--set"
                   << parameter["key"].toString() + '='
                          + parameter["default"].toVariant().toString();
    EXPECT_EQ(hashOfRun(explicitly), hash);
}

TEST_F(Listing, APluginThatFailsIsListedWithItsReason)
{
    folder.write("broken.so", "not a library");
    environment.insert("VOLERY_PLUGIN_PATH", QString::fromStdString(folder.path()));
    const Outcome outcome = run({"behaviours", "--json"});
    const QJsonObject listing = outcome.json();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("broken.so did not load"));
    EXPECT_EQ(listing["behaviours"][0]["name"].toString().toStdString(), "standard");
    EXPECT_THAT(listing["failures"][0]["file"].toString().toStdString(), HasSubstr("broken.so"));
    EXPECT_NE(listing["failures"][0]["reason"].toString().toStdString(), "");
}

TEST_F(Listing, EveryExampleRunsByNameWithoutAWarning)
{
    const std::string listing = run({"examples"}).out;
    ASSERT_NE(listing, "");
    for (const std::string_view line : split(trimmed(listing), '\n')) {
        const std::string name(split(line, ' ').front());
        const Outcome outcome = run({"run", QString::fromStdString(name), "--steps", "2"});
        EXPECT_EQ(outcome.status, 0) << name;
        EXPECT_EQ(outcome.err, "");
    }
}

} // namespace
} // namespace volery
