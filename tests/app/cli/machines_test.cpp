#include "cli_fixture.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace volery {
namespace {

using testing::HasSubstr;

class Machines : public Cli {
protected:
    /// A shell passes bytes on, which QProcess cannot. In `script`, `$cli` is the program and
    /// `$odd` a name that is not UTF-8.
    Outcome runInShell(const QString& script)
    {
        process.setWorkingDirectory(QString::fromStdString(folder.path()));
        process.start("sh", {"-ec", "cli=$0 odd=$(printf 'caf\\351'); export LC_ALL=C\n" + script,
                             VOLERY_CLI});
        return finish();
    }
};

TEST_F(Machines, StopLoadingAtARequest)
{
    ASSERT_EQ(mkfifo((folder / "slow.toml").c_str(), 0600), 0);
    for (const QStringList& arguments :
         {QStringList{"check", "slow.toml"}, QStringList{"export", "slow.toml", "-o", "a.svg"},
          QStringList{"run", "slow.toml", "--metrics", "a.csv"}}) {
        for (const int number : {SIGINT, SIGTERM}) {
            start(arguments);
            const std::ofstream writer(folder / "slow.toml"); // waits until the program reads
            kill(static_cast<pid_t>(process.processId()), number);
            EXPECT_EQ(finish().status, 130);
            EXPECT_THAT(folder.names(), testing::ElementsAre("slow.toml"));
        }
    }
}

TEST_F(Machines, ShowSlowWorkOnATerminalAndWipeIt)
{
    std::string text;
    for (int event = 0; event < 200; ++event)
        text += fmt::format("[[event]]\nstep = {}\nrelease.count = 1\n", event);
    folder.write("long.toml", text);
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    process.setStandardErrorFile(ptsname(terminal));
    EXPECT_EQ(run({"check", "long.toml"}).out, "long.toml: ok\n");

    std::string shown;
    for (char letter = 0; read(terminal, &letter, 1) == 1;)
        shown += letter;
    close(terminal);
    EXPECT_THAT(shown, HasSubstr("0%  Reading events"));
    EXPECT_THAT(shown, testing::EndsWith("\r\033[K"));
}

TEST_F(Machines, RunWithTooLittleRoomForTheirThreads)
{
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer needs terabytes of address space.";
#endif
    const QStringList flock{"classic", "--set", "group.0.count=3000", "--steps", "3", "--threads"};
    const std::string alone = hashOfRun(flock + QStringList{"1"});
    process.setChildProcessModifier([] {
        const rlimit cap{600'000'000, 600'000'000};
        setrlimit(RLIMIT_AS, &cap);
    });
    EXPECT_EQ(hashOfRun(flock + QStringList{"1024"}), alone);

    // Now no thread's stack fits at all.
    process.setChildProcessModifier([] {
        const rlimit cap{600'000'000, 600'000'000};
        setrlimit(RLIMIT_AS, &cap);
        setrlimit(RLIMIT_STACK, &cap);
    });
    EXPECT_EQ(hashOfRun(flock + QStringList{"4"}), alone);
}

TEST_F(Machines, KeepNamesThatAreNotUtf8)
{
    folder.write("plan.pbm", "P1 3 3 0 0 0 0 1 0 0 0 0\n");
    folder.write("mould.toml", "behaviour = 'physarum'\nworld.size = [60, 60]\nsteps = 2\n"
                               "parameters.physarum.picture = \"caf\\U0010FEE9.pbm\"\n");
    const Outcome outcome = runInShell(R"(
        built=$(dirname "$cli")/..
        mkdir -p "$odd/bin" "$odd/lib/volery/plugins" "$odd/data/volery/plugins"
        cp "$cli" "$odd/bin"
        cp "$built"/lib/libvolery-core.so "$odd/lib"
        cp "$built"/lib/volery/pictures.so "$odd/lib/volery"
        cp "$built"/lib/volery/plugins/standard.so "$odd/lib/volery/plugins"
        cp "$built"/lib/volery/plugins/physarum.so "$odd/data/volery/plugins"
        mv plan.pbm "$odd/$odd.pbm"
        mv mould.toml "$odd/$odd.toml"
        cd "$odd"
        export XDG_DATA_HOME="$PWD/data"
        bin/volery-cli check "$odd.toml"
        bin/volery-cli run "$odd.toml" --set "picture=$odd.pbm"
        bin/volery-cli import "$odd.pbm" --list
    )");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::StartsWith("caf\xE9.toml: ok\n"));
    EXPECT_THAT(outcome.out, HasSubstr("patch1"));
}

} // namespace
} // namespace volery
