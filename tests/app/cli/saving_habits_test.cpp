#include "cli_fixture.h"

#include <functional>

namespace volery {
namespace {

const QString scenario = R"(steps = 20
dt = 0.5
world = { size = [300.5, 200.25], edges = "reflect" }
parameters.standard.noise = 2.66
group = [{ name = "_1", count = 30 }]
wall = [{ shape = "circle", centre = [150.5, 99.75], radius = 20.66 }]
)";
const QString cleanStudy = "scenario = \"hall.toml\"\nreplicates = 2\nvary.noise = [0.5, 20.66]\n";
const QString wkt = "polygon ((0.5 0.5,\n20.66 0.5,\n20.66 9.25,\n0.5 0.5))\n";
const QString svg = "<svg viewBox='0 0 30.5 20.5'>\n<path d='M 1.5 1.5 L 20.66 1.5 A 4.5 4.5 0 0 1 "
                    "20.66 9.25 z'\n"
                    "transform='scale(0.75)'/>\n</svg>\n";

class SavingHabits : public Cli {
protected:
    /// What each reader and writer makes of the files, which lie in `place`.
    std::string outputsIn(const QString& place,
                          const std::function<QString(QString)>& respell = std::identity(),
                          const QString& mark = {}, const QString& lineEnd = "\n")
    {
        create_directory(folder.path() / place.toStdString());
        const auto in = [&](const char* name) { return place + '/' + name; };
        const auto save = [&](const char* name, QString text) {
            folder.write(in(name).toStdString(),
                         (mark + text.replace('\n', lineEnd)).toStdString());
        };
        save("hall.toml", respell(scenario));
        save("study.toml", respell(cleanStudy).replace("HALL.TOML", "hall.toml"));
        save("plan.wkt", respell(wkt));
        save("plan.svg", svg);

        std::string all
            = hashOfRun({in("hall.toml"), "--set", "cohesion=0.01", "--metrics", in("m.csv"),
                         "--trajectory", in("t.csv"), "--checkpoint", in("c.h5")});
        all += hashOfRun({"--resume", in("c.h5"), "--steps", "30", "--stop-when", "speed > 99.5"});
        for (const QStringList& command :
             {QStringList{"sweep", in("study.toml"), "-o", in("results")},
              {"import", in("plan.wkt"), "--scale", "1.5", "-o", in("wkt.toml")},
              {"import", in("plan.svg"), "-o", in("svg.toml")}}) {
            const Outcome outcome = run(command);
            EXPECT_EQ(outcome.status, 0) << outcome.err;
        }
        for (const char* name : {"m.csv", "t.csv", "results/runs.csv", "results/summary.csv",
                                 "wkt.toml", "svg.toml"}) {
            const std::string text = folder.read(in(name).toStdString());
            EXPECT_NE(text, "") << name;
            all += text;
        }
        return all;
    }
};

TEST_F(SavingHabits, OfWindowsAndCapitalsChangeNothing)
{
    const std::string plain = outputsIn("plain");
    EXPECT_THAT(plain, testing::HasSubstr(",20.66,ok,"));
    EXPECT_EQ(outputsIn(
                  "Vögel à la 100% 'x'", [](const QString& text) { return text.toUpper(); },
                  QChar(0xfeff), "\r\n"),
              plain);
}

TEST_F(SavingHabits, NorDoesAGermanLocale)
{
    const std::string plain = outputsIn("plain");
    const QString locales = QString::fromStdString(folder.path());
    for (const QString encoding : {"UTF-8", "ISO-8859-1"}) {
        const QString name = "de_DE." + encoding;
        ASSERT_EQ(
            QProcess::execute("localedef", {"-i", "de_DE", "-f", encoding, locales + '/' + name}),
            0);
        environment.insert("LOCPATH", locales);
        environment.insert("LC_ALL", name);
        QProcess proof;
        proof.setProcessEnvironment(environment);
        proof.start("locale", {"decimal_point"});
        ASSERT_TRUE(proof.waitForFinished());
        ASSERT_EQ(proof.readAll(), ",\n");
        EXPECT_EQ(outputsIn("Vögel " + encoding), plain);
    }
}

} // namespace
} // namespace volery
