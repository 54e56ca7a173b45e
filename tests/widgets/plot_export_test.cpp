#include "plots_test.h"
#include "volery/engine/version.h"
#include "widgets/controls/theme.h"

#include <numeric>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(PlotsTest, AParameterSetByHandDrawsBothBranchesAndExportsTheirMeans)
{
    open(std::string(small) + "plot = [{ x = 'noise', y = 'speed', settle = 0.5 }]");
    Scenario replay = setUpScenario();
    for (const double noise : {10.0, 20.0, 10.0}) {
        stepTo(state().step + 20);
        replay.events.push_back(
            {state().step, SetValues{{{"parameters.standard.noise", {noise}}}}});
        modify(QString::number(noise));
    }
    stepTo(80);
    const std::vector<double> speeds = speedsOf(replay, 80);
    const auto meanOf = [&](int first, int last) {
        return std::accumulate(&speeds[first], &speeds[last] + 1, 0.0) / (last + 1 - first);
    };
    const PlotPoints rising = points(0, "speed", Form::Rising);
    const PlotPoints falling = points(0, "speed", Form::Falling);
    ASSERT_EQ(rising.size(), 3);
    EXPECT_NEAR(rising[0].y, meanOf(10, 20), 1e-12);
    EXPECT_NEAR(rising[1].y, meanOf(31, 40), 1e-12);
    EXPECT_THAT(
        falling,
        ElementsAre(testing::FieldsAre(10, testing::DoubleNear(meanOf(71, 80), 1e-12)), rising[2]));
    EXPECT_THAT(readoutAt(0, chart(0).canvas().pixelOf(rising[2]).toPoint()),
                HasSubstr("Rising, mean of 10 samples"));

    exportAs("loop.csv");
    const Table table = tableIn("loop.csv");
    ASSERT_EQ(table.size(), 5);
    EXPECT_EQ(table[4].mid(0, 6).join(','), "parameters.standard.noise,speed,falling,10,10,10");
    EXPECT_NEAR(table[4][6].toDouble(), meanOf(71, 80), 1e-12);
}

TEST_F(PlotsTest, APinnedRunOutlastsResetsAndScenariosAndIsExportedByName)
{
    open(std::string(small) + "seed = 5\nplot = [{ y = 'speed' }]");
    const std::vector<double> first = speedsOf(setUpScenario(), 40);
    stepTo(40);
    press(Qt::Key_L, Qt::ControlModifier);
    press(Qt::Key_R, Qt::ControlModifier);
    open(std::string(small) + "seed = 77\ntitle = 'Second'\nplot = [{ y = 'speed' }]");
    stepTo(25);
    expectSpeeds(points(0, "speed", Form::Line, 0), first);
    whenDialogOpens([](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "=wide door");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    action("Rename…").trigger();
    settle();
    EXPECT_THAT(chart(0).accessibleDescription().toStdString(), HasSubstr("=wide door"));

    exportAs("both.csv");
    const Table table = tableIn("both.csv");
    ASSERT_EQ(table.size(), 1 + 26 + 41);
    EXPECT_EQ(table[0].join(','), "step,time,speed,run");
    EXPECT_EQ(table.back()[3], "\"'=wide door\"");
    Runner replay(read(folder.filePath("both.csv.run.toml")), Catalogue::installed(), {"speed"});
    for (int step = 0; step <= 25; ++step, replay.advance())
        EXPECT_EQ(table[1 + step][2].toDouble(), replay.sample().readings[0]) << step;

    action("Unpin").trigger();
    settle();
    EXPECT_TRUE(points(0, "speed", Form::Line, 0).empty());
}

TEST_F(PlotsTest, AFigureDoesNotOverwriteThePictureBehindTheWorld)
{
    QImage(8, 8, QImage::Format_RGB32).save(folder.filePath("plan.png"));
    open(small);
    openByDialog(write("mine.toml", std::string(small) + "background.picture = 'plan.png'"));
    const QByteArray background = bytesOf(folder.filePath("plan.png"));
    QObject::connect(qApp, &QApplication::focusChanged, window.get(), [](QWidget*, QWidget* now) {
        if (auto* question = now ? qobject_cast<QMessageBox*>(now->window()) : nullptr)
            question->button(QMessageBox::Yes)->animateClick();
    });
    exportAs("plan.png");
    EXPECT_THAT(notices(), HasSubstr("would overwrite the input"));
    EXPECT_EQ(bytesOf(folder.filePath("plan.png")), background);
}

TEST_F(PlotsTest, FiguresAreWhiteAndTraceableAndAFailureLeavesNoFile)
{
    open(std::string(small) + "seed = 77\ntitle = 'Mine'");
    stepTo(50);
    exportAs("figure.png");
    const QImage image(folder.filePath("figure.png"));
    EXPECT_GT(pixelsOf(image, image.rect(), Qt::white), 0.8 * image.width() * image.height());
    EXPECT_GT(pixelsOf(image, image.rect(), Theme::light().curves[0]), image.width());
    EXPECT_THAT(image.text("Title").toStdString(),
                testing::AllOf(HasSubstr("Mine"), HasSubstr("77"), HasSubstr(programVersion())));
    EXPECT_EQ(parseScenario(image.text("Scenario").toStdString(), "", window->document().schemas())
                  .scenario.steps,
              50);

    exportAs("figure.pdf");
    const QByteArray pdf = bytesOf(folder.filePath("figure.pdf"));
    EXPECT_TRUE(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF"));
    EXPECT_TRUE(pdf.contains("scenario.toml") && pdf.contains("/FontFile2"));
    EXPECT_FALSE(pdf.contains("/Subtype /Image"));

    exportAs("figure.xls");
    EXPECT_THAT(notices(), HasSubstr("must end in .pdf, .png or .csv"));
    QDir(folder.path()).mkdir("table.csv.run.toml");
    willChoose(folder.filePath("table.csv"));
    QObject::connect(qApp, &QApplication::focusChanged, window.get(), [](QWidget*, QWidget* now) {
        if (auto* question = now ? qobject_cast<QMessageBox*>(now->window()) : nullptr)
            question->button(QMessageBox::Ok)->animateClick();
    });
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(
        eventually([&] { return notices().find("table.csv.run.toml") != std::string::npos; }));
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden),
              QStringList({"figure.pdf", "figure.png"}));
}

} // namespace
} // namespace volery
