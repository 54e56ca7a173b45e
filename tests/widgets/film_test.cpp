#include "volery/io/video/caption.h"
#include "volery/run/live_run.h"
#include "volery/run/run_to_end.h"
#include "widgets/controls/theme.h"
#include "widgets/film/film.h"
#include "widgets/film/still.h"
#include "widgets/scene/frame_builder.h"
#include "widgets/viewport/viewport.h"
#include "window_test.h"

#include <QDir>
#include <QProcess>

#include <future>

namespace volery {
namespace {

/// On a thread of its own, since this one may hold the viewport's OpenGL context.
QImage photograph(const Snapshot& state, FilmPlan plan, const Catalogue& catalogue)
{
    plan.spare = spareSurface();
    std::future<QImage> image
        = std::async(std::launch::async, [&] { return Still(plan, catalogue).picture(state); });
    EXPECT_TRUE(eventually(
        [&] { return image.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }));
    return image.get();
}

using testing::HasSubstr;

const std::string filmedFlock = R"(world.size = [400, 260]
    group = [{ name = "all", count = 60 }]
    )";

Scenario scenarioOf(const std::string& toml)
{
    return parseScenario(toml, "test.toml", Catalogue::installed().schemas()).scenario;
}

/// The share of pixels in which some colour differs by more than `tolerance`.
double shareUnlike(const QImage& a, const QImage& b, int tolerance)
{
    EXPECT_EQ(a.size(), b.size());
    const QImage first = a.convertToFormat(QImage::Format_RGB32);
    const QImage second = b.convertToFormat(QImage::Format_RGB32);
    const uchar* one = first.bits();
    const uchar* other = second.bits();
    int unlike = 0;
    for (qsizetype at = 0; at < std::min(first.sizeInBytes(), second.sizeInBytes()); at += 4) {
        unlike += abs(one[at] - other[at]) > tolerance
               || abs(one[at + 1] - other[at + 1]) > tolerance
               || abs(one[at + 2] - other[at + 2]) > tolerance;
    }
    return double(unlike) / (a.width() * a.height());
}

/// Films into a scratch folder, without a window.
class FilmTest : public testing::Test {
protected:
    std::string path(const QString& name) const { return folder.filePath(name).toStdString(); }
    QStringList names() const { return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden); }

    static FilmPlan planOf(const std::string& toml, int width = 320, int height = 200)
    {
        FilmPlan plan{scenarioOf(toml)};
        plan.run.video.width = width;
        plan.run.video.height = height;
        return plan;
    }

    static QImage firstFrame(const FilmPlan& plan)
    {
        return photograph(Simulation(plan.run, Catalogue::installed()).snapshot(), plan,
                          Catalogue::installed());
    }

    /// `atStep` is called before the film sees each step.
    std::vector<QImage> framesOf(const FilmPlan& plan, const RunPlan& steps,
                                 const std::function<void(Film&, std::int64_t)>& atStep = {})
    {
        const QString take = QString("take%1/").arg(++takes);
        Film film(path(take), plan, Catalogue::installed());
        Runner runner(plan.run, Catalogue::installed(), {});
        runToEnd(runner, steps, std::array<Recorder*, 1>{&film}, {}, [&] {
            if (atStep)
                atStep(film, runner.state().step);
        });
        film.finish(Completion::Finished);
        std::vector<QImage> frames;
        for (const QFileInfo& file : QDir(folder.filePath(take)).entryInfoList(QDir::Files))
            frames.emplace_back(file.filePath());
        EXPECT_EQ(film.framesWritten(), std::ssize(frames));
        return frames;
    }

    QTemporaryDir folder;
    int takes = 0;
};

class FilmOfWindowTest : public WindowTest {
protected:
    void SetUp() override
    {
        WindowTest::SetUp();
        window->viewport().setFixedSize(640, 400); // A whole number of pixels at any usual scale.
    }

    /// To frame it as the viewport is.
    FilmPlan planLikeViewport()
    {
        FilmPlan plan{.run = setUpScenario(), .pixelRatio = window->devicePixelRatio()};
        plan.run.video
            = {.overlays = false, .width = picture().width(), .height = picture().height()};
        if (&window->viewport().theme() == &Theme::light())
            plan.run.video.theme = VideoSettings::Theme::Light;
        return plan;
    }

    void step(int steps)
    {
        for (int made = 0; made < steps; ++made)
            window->playback().step();
        settle();
    }
};

TEST_F(FilmOfWindowTest, TheLastOfAFewFramesIsTheViewportsPicture)
{
    QImage red(2, 2, QImage::Format_RGB32);
    red.fill(Qt::red);
    ASSERT_TRUE(red.save(folder.filePath("red.png")));
    const std::vector<std::string> scenarios{
        filmedFlock + "view = { tail_steps = 9, show_occupancy = true, inspect_agent = 3 }",
        filmedFlock
            + "view = { follow_agent = 5, width = 200, show_vectors = true }\nbackground.picture = "
              "'"
            + folder.filePath("red.png").toStdString() + "'",
        filmedFlock + "behaviour = 'physarum'\nview.field_maximum = 5",
        R"(world = { size = [300, 300, 200], edges = "open" }
           ramp = [{ parameter = "view.azimuth", points = [[0, 0], [20, 80]] }]
           event = [{ step = 4, set = { "view.colour_by" = "heading", "view.agent_size" = 2 } }])"};
    int takes = 0;
    for (const std::string& toml : scenarios) {
        SCOPED_TRACE(toml);
        open(toml);
        const FilmPlan plan = planLikeViewport();
        const QString take = folder.filePath(QString("take%1/").arg(++takes));
        Film film(take.toStdString(), plan, Catalogue::installed());
        Runner runner(plan.run, Catalogue::installed(), {});
        runToEnd(runner, {.steps = 12, .every = 11}, std::array<Recorder*, 1>{&film});
        film.finish(Completion::Finished);
        step(12);
        EXPECT_EQ(shareUnlike(QImage(take + "frame-000002.png"), picture(), 1), 0);
        EXPECT_GT(shareUnlike(QImage(take + "frame-000001.png"), picture(), 1), 0.001);
    }
}

TEST_F(FilmOfWindowTest, AFilmBegunInMidRunGoesOnWithTheViewportsTailsAndHeatMap)
{
    open(filmedFlock + "view = { tail_steps = 9, show_occupancy = true }");
    step(10);
    const FrameRequest request = window->viewport().frameData()->request;
    FilmPlan plan = planLikeViewport();
    plan.tailHistory = request.tailHistory;
    plan.occupancy = request.occupancy;
    EXPECT_EQ(shareUnlike(photograph(request.state, plan, Catalogue::installed()), picture(), 1),
              0);

    const QString file = folder.filePath("take.mp4");
    Film film(file.toStdString(), plan, Catalogue::installed());
    Runner runner(Checkpoint{plan.run, *request.state}, Catalogue::installed(), {});
    Film frames(folder.filePath("frames/").toStdString(), plan, Catalogue::installed());
    runToEnd(runner, {.steps = 13}, std::array<Recorder*, 2>{&film, &frames});
    film.finish(Completion::Finished);
    frames.finish(Completion::Finished);
    ASSERT_EQ(QProcess::execute("ffmpeg", {"-v", "error", "-i", file, folder.filePath("%d.bmp")}),
              0);
    step(3);
    // In grey, since H.264 keeps colours at half the resolution.
    const auto unlikeViewport = [&](const QString& frame) {
        return shareUnlike(
            QImage(folder.filePath(frame)).convertToFormat(QImage::Format_Grayscale8),
            picture().convertToFormat(QImage::Format_Grayscale8), 40);
    };
    EXPECT_LT(unlikeViewport("4.bmp"), 0.001);
    EXPECT_GT(unlikeViewport("3.bmp"), 0.004);
    EXPECT_EQ(shareUnlike(QImage(folder.filePath("frames/frame-000003.png")), picture(), 1), 0);
}

TEST_F(FilmTest, ALargerFrameIsTheSamePictureButSharper)
{
    const std::string toml
        = filmedFlock + "view.colour_by = 'speed'\nvideo.caption = 'Step {step}'";
    const QImage small = firstFrame(planOf(toml, 1280, 720));
    const QImage large = firstFrame(planOf(toml, 2560, 1440));
    const auto reduced = [](const QImage& image) {
        return image.scaled(640, 360, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    EXPECT_LT(shareUnlike(reduced(small), reduced(large), 40), 0.002);
    EXPECT_EQ(firstFrame(planOf(filmedFlock, 8192, 16)).size(), QSize(8192, 16));
    EXPECT_THROW(firstFrame(planOf(filmedFlock, 8193, 16)), InputError);
}

TEST_F(FilmTest, TheHeatMapRestartsOnALiveEditOfTheWallsButNotOnAnEventOrARamp)
{
    struct Shots : Recorder {
        explicit Shots(const FilmPlan& plan)
            : collector(plan, Catalogue::installed())
        {
        }
        void record(FrameSource& source) override { last = collector.shotOf(source.snapshot()); }
        void noticeLayoutEdit() override { collector.outdateHeatMap(); }
        ShotMaker collector;
        Shot last;
    };
    const FilmPlan plan = planOf(filmedFlock + R"(view.show_occupancy = true
        wall = [{ name = "post", shape = "circle", centre = [99, 99], radius = 9 }]
        zone = [{ name = "out", kind = "exit", shape = "circle", centre = [9, 9], radius = 0.1 }]
        ramp = [{ parameter = "zone.out.radius", points = [[2, 0.1], [5, 0.2]] }]
        event = [{ step = 2, set = { "wall.post.radius" = 12 } }])");
    const auto shots = std::make_shared<Shots>(plan);
    LiveRun run(Catalogue::installed(), 1, [] {});
    run.load(plan.run, {}, nullptr);
    run.addRecorder(shots);
    const auto stepsCountedAfter = [&](int steps) {
        for (int step = 0; step < steps; ++step)
            run.advance({});
        EXPECT_EQ(shots->last.occupancy->times, run.takeUpdate(true).occupancy->times);
        return shots->last.occupancy->total / 60;
    };
    EXPECT_EQ(stepsCountedAfter(5), 5);
    run.apply({SetValues{{{"wall.post.radius", {20.0}}}}}, Event::Origin::Editing,
              LiveRunner::Place::Here, {});
    EXPECT_EQ(stepsCountedAfter(3), 3);

    const auto frames = framesOf(plan, {.steps = 5});
    const auto edited = framesOf(plan, {.steps = 5}, [](Film& film, std::int64_t step) {
        if (step == 5)
            film.noticeLayoutEdit();
    });
    EXPECT_GT(shareUnlike(frames[5], edited[5], 1), 0);
}

TEST_F(FilmTest, OverlaysCaptionAndPlotsEachTakeTheirOwnPlace)
{
    FilmPlan plan
        = planOf(filmedFlock + "view.colour_by = 'heading'\nvideo.theme = 'light'", 640, 400);
    const QImage withOverlays = firstFrame(plan);
    plan.run.video.overlays = false;
    const QImage bare = firstFrame(plan);
    const auto changed = [&](const QRect& part) {
        return shareUnlike(withOverlays.copy(part), bare.copy(part), 20);
    };
    EXPECT_EQ(bare.pixelColor(0, 0), toQColor(SceneStyle::light().beyond));
    EXPECT_EQ(changed({0, 0, 640, 340}), 0);
    EXPECT_GT(changed({10, 360, 100, 30}), 0.03);
    EXPECT_GT(changed({530, 360, 100, 30}), 0.03);

    plan.run.video.plots = true;
    const QImage withPlots = firstFrame(plan);
    plan.run.video
        = {.overlays = false, .theme = VideoSettings::Theme::Light, .width = 640, .height = 300};
    EXPECT_EQ(shareUnlike(withPlots.copy(0, 0, 640, 300), firstFrame(plan), 0), 0);
}

TEST_F(FilmTest, ACaptionFollowsTheRunAndItsEventsWhileThePictureKeepsStill)
{
    const std::vector<QImage> frames = framesOf(planOf(R"(group = [{ name = "all", count = 0 }]
        video.caption = "Step {step}"
        event = [{ step = 1, set = { "video.caption" = "One\nand <b>two</b>" } }])"),
                                                {.steps = 3});
    ASSERT_EQ(frames.size(), 4U);
    const QRect band(0, 0, 320, 50);
    const QRect rest(0, 50, 320, 150);
    EXPECT_GT(shareUnlike(frames[0].copy(band), frames[1].copy(band), 40), 0);
    EXPECT_GT(shareUnlike(frames[1].copy(band), frames[2].copy(band), 40), 0.01);
    EXPECT_EQ(shareUnlike(frames[2], frames[3], 0), 0);
    EXPECT_EQ(shareUnlike(frames[0].copy(rest), frames[3].copy(rest), 0), 0);
}

TEST_F(FilmTest, ACaptionLooksTheSameHoweverItIsPutTogether)
{
    const std::string run = filmedFlock + "title = 'ration'\nvideo.caption = ";
    const QImage whole = firstFrame(planOf(run + "'Murmuration'"));
    EXPECT_EQ(shareUnlike(firstFrame(planOf(run + "'Murmu{title}'")), whole, 0), 0);
    EXPECT_GT(shareUnlike(firstFrame(planOf(run + "'Murmuratiom'")), whole, 0), 0);
}

TEST_F(FilmTest, PlaceholdersAreFilledIn)
{
    const Schemas& schemas = Catalogue::installed().schemas();
    const Scenario run = scenarioOf(filmedFlock + R"(title = "{step}"
        seed = 123456789012
        dt = 0.25
        ramp = [{ parameter = "cohesion", points = [[0, 0], [6, 0.01]] }]
        event = [{ step = 5, set = { behaviour = "physarum" } }])");
    Simulation simulation(run, Catalogue::installed());
    simulation.advance();
    simulation.advance();
    const auto filled = [&](const std::string& text) {
        std::string whole;
        for (const Caption::Piece& piece : Caption(text, run, schemas).at(simulation.state()))
            whole += piece.text;
        return whole;
    };
    EXPECT_EQ(filled("{title}, {seed}: {Step} {time} {population}"),
              "{step}, 123456789012: 2 0.50 60");
    EXPECT_EQ(filled("{cohesion} {parameters.standard.cohesion:3}"), "0.003333 0.003");
    EXPECT_EQ(filled("{{{behaviour}}} {walls.enabled} {decay}"), "{standard} true –");
    EXPECT_THROW(filled("{nothing}"), InputError);
    EXPECT_THROW(filled("{step"), InputError);
    EXPECT_THROW(filled("{}"), InputError);
}

TEST_F(FilmTest, ANewViewActsFromItsStepAndTheRunsOwnChangesStillDo)
{
    const std::string run
        = filmedFlock + "event = [{ step = 2, set = { 'view.colour_by' = 'heading' } }]\n";
    const FilmPlan close = planOf(run + "view.width = 150");
    const auto wide = framesOf(planOf(run), {.steps = 3});
    const auto near = framesOf(close, {.steps = 3});
    const auto zoomed = framesOf(planOf(run), {.steps = 3}, [&](Film& film, std::int64_t step) {
        if (step == 1)
            film.setView(close.run.view);
    });
    EXPECT_GT(shareUnlike(wide[1], near[1], 20), 0.01);
    EXPECT_EQ(shareUnlike(zoomed[0], wide[0], 0), 0);
    EXPECT_EQ(shareUnlike(zoomed[1], near[1], 0), 0);
    EXPECT_EQ(shareUnlike(zoomed[3], near[3], 0), 0);
}

TEST_F(FilmTest, CancellingLeavesNothingButWhatWasThere)
{
    const FilmPlan plan = planOf(filmedFlock);
    for (const char* name : {"take.mp4", "take.gif", "frames/"}) {
        QFile older(folder.filePath(name));
        const bool isFile = !older.fileName().endsWith('/');
        ASSERT_TRUE(!isFile || (older.open(QIODevice::WriteOnly) && older.write("older") == 5));
        older.close();

        Film film(path(name), plan, Catalogue::installed());
        Runner runner(plan.run, Catalogue::installed(), {});
        runToEnd(runner, {.steps = 8}, std::array<Recorder*, 1>{&film});
        EXPECT_GE(film.framesWritten(), 6) << "The run may be only a few frames ahead.";
        film.cancel();
        film.record(runner);
        film.finish(Completion::Finished);
        EXPECT_EQ(older.exists(), isFile);
        EXPECT_TRUE(!isFile || (older.open(QIODevice::ReadOnly) && older.readAll() == "older"));
    }
    EXPECT_EQ(names(), QStringList({"take.gif", "take.mp4"}));
}

TEST_F(FilmTest, ABackgroundThatCannotBeReadIsLeftOutWithAWarning)
{
    Film film(path("take/"), planOf("background.picture = 'gone.png'"), Catalogue::installed());
    EXPECT_THAT(film.takeWarnings(), testing::ElementsAre(HasSubstr("gone.png")));
}

} // namespace
} // namespace volery
