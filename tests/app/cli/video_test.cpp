#include "cli_fixture.h"
#include "volery/io/video/mp4_repair.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QThread>

#include <unistd.h>

#include <csignal>

namespace volery {
namespace {

namespace fs = std::filesystem;

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const fs::path installation = fs::path(VOLERY_CLI).parent_path().parent_path();
const QStringList formats{"mp4", "webm", "gif"};

/// Of two RGB pictures, in levels of 255.
double meanDifference(std::string_view a, std::string_view b)
{
    EXPECT_EQ(a.size(), b.size());
    double sum = 0;
    for (std::size_t at = 0; at < std::min(a.size(), b.size()); ++at)
        sum += std::abs(int(std::uint8_t(a[at])) - int(std::uint8_t(b[at])));
    return sum / double(a.size());
}

class Video : public Cli {
protected:
    void SetUp() override
    {
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        folder.write("flock.toml", R"(title = "A = b; #c \\"
            seed = 77
            steps = 9
            world.size = [300, 200]
            group = [{ name = "all", count = 30 }]
            view.agent_size = 2
            video = { width = 160, height = 120, fps = 25, overlays = false })");
    }

    Outcome film(const QStringList& options)
    {
        return run(QStringList{"run", "flock.toml"} + options);
    }

    void succeed(const QStringList& options)
    {
        const Outcome outcome = film(options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.err, "");
    }

    std::string outputOf(const QString& program, const QStringList& arguments)
    {
        QProcess child;
        child.setWorkingDirectory(folder.path().c_str());
        child.start(program, arguments);
        EXPECT_TRUE(child.waitForFinished(120'000)) << program.toStdString();
        return child.readAllStandardOutput().toStdString();
    }

    QJsonDocument probe(const QString& file)
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(
            outputOf("ffprobe", {"-count_frames", "-show_streams", "-show_format", "-show_frames",
                                 "-of", "json", "file:" + file})));
    }

    int framesIn(const QString& file)
    {
        return probe(file)["streams"][0]["nb_read_frames"].toString().toInt();
    }

    /// As RGB.
    std::string decoded(const QString& file, int frame = 0)
    {
        return outputOf("ffmpeg",
                        {"-i", "file:" + file, "-vf", QString("select=eq(n\\,%1)").arg(frame),
                         "-sws_flags", "accurate_rnd+full_chroma_int", "-frames:v", "1", "-f",
                         "rawvideo", "-pix_fmt", "rgb24", "-"});
    }

    void awaitFrames(const QString& file, int frames)
    {
        for (const QDeadlineTimer deadline(120'000); framesIn(file) < frames; QThread::msleep(20))
            ASSERT_FALSE(deadline.hasExpired());
    }

    /// Puts a shell script in ffmpeg's place. In it, $FFMPEG is the real one.
    void wrapFfmpeg(const std::string& script)
    {
        create_directory(folder / "bin");
        permissions(folder.write("bin/ffmpeg", "#!/bin/sh\n" + script), fs::perms::owner_all);
        environment.insert("FFMPEG", QStandardPaths::findExecutable("ffmpeg"));
        environment.insert("PATH", QString((folder / "bin").c_str()) + ':' + qgetenv("PATH"));
    }

    void expectRefusal(const QStringList& options, const std::string& words)
    {
        const auto before = folder.names();
        const Outcome outcome = film(options);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_THAT(outcome.err, HasSubstr(words));
        EXPECT_EQ(outcome.out, "");
        EXPECT_EQ(folder.names(), before);
    }

    /// The video fails, and all else is as it is without one.
    void expectOnlyTheVideoToFail(const QString& file, const std::string& cause)
    {
        const Outcome outcome
            = film({"--steps=200", "--video", file, "--metrics=m.csv", "--measure=population",
                    "--image=last.png", "--checkpoint=end.h5"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err,
                    HasSubstr("error: cannot write " + file.toStdString() + ": " + cause));
        EXPECT_THAT(folder.read("m.csv"), testing::EndsWith("200,200,30\n"));
        EXPECT_EQ(framesIn("last.png"), 1);
        EXPECT_EQ(outcome.json()["hash"].toString().toStdString(),
                  hashOfRun({"flock.toml", "--steps=200"}));
        EXPECT_EQ(outcome.json()["hash"].toString().toStdString(), hashOfRun({"--resume=end.h5"}));
        for (const char* name : {"m.csv", "last.png", "end.h5"})
            fs::remove(folder / name);
    }
};

TEST_F(Video, EachFormatHasExactlyTheFramesSizeAndRateAskedForUnderAnyName)
{
    const std::string hash = hashOfRun({"flock.toml"});
    for (const QString& format : formats) {
        for (const auto& [width, height] : {std::pair(96, 64), {97, 65}}) {
            const QString file = "-a b:c %03d." + format;
            SCOPED_TRACE(file.toStdString() + " " + std::to_string(width));
            const Outcome outcome = film({"--video", file, "--every=2", "--fps=20", "--size",
                                          QString("%1x%2").arg(width).arg(height)});
            EXPECT_EQ(outcome.json()["hash"].toString().toStdString(), hash);
            if (format == "mp4" && width == 97)
                EXPECT_THAT(outcome.err, HasSubstr("choose even sizes"));
            else
                EXPECT_EQ(outcome.err, "");

            const QJsonDocument found = probe(file);
            const QJsonValue stream = found["streams"][0];
            EXPECT_EQ(stream["nb_read_frames"], "6"); // Steps 0, 2, 4, 6, 8 and 9.
            EXPECT_EQ(stream["width"], width);
            EXPECT_EQ(stream["height"], height);
            EXPECT_EQ(stream["r_frame_rate"], "20/1");
            EXPECT_EQ(found["format"]["duration"], "0.300000");
        }
    }
    EXPECT_EQ(folder.names().size(), 4U) << "A second take leaves nothing of the first.";
}

TEST_F(Video, DecodedFramesAreThoseOfTheirSteps)
{
    succeed({"--video=frames/", "--every=3", "--image=last.png"});
    const std::string third = decoded("frames/frame-000002.png");
    const std::string last = decoded("frames/frame-000003.png");
    EXPECT_EQ(third.size(), 160U * 120 * 3);
    EXPECT_FALSE(exists(folder / "frames/frame-000004.png"));
    EXPECT_TRUE(decoded("last.png") == last);
    for (const QString& format : formats) {
        succeed({"--video=take." + format, "--every=3"});
        const std::string frame = decoded("take." + format, 2);
        EXPECT_LT(meanDifference(frame, third), 2.5) << format.toStdString();
        EXPECT_GT(meanDifference(frame, last), 2 * meanDifference(frame, third));
    }
}

TEST_F(Video, ColoursDecodeTrue)
{
    const std::string colour = "\xe0\x30\x18";
    folder.write("red.ppm", "P6 1 1 255\n" + colour);
    for (const QString& format : formats) {
        succeed({"--video=take." + format, "--steps=0", "--set=group.all.count=0",
                 "--set=background.picture=red.ppm", "--set=background.opacity=1"});
        const std::string middle = decoded("take." + format).substr((60 * 160UL + 80) * 3, 3);
        EXPECT_LE(meanDifference(middle, colour), 1.5) << format.toStdString();
    }
    EXPECT_EQ(probe("take.mp4")["streams"][0]["color_space"], "bt709");
    EXPECT_EQ(probe("take.mp4")["streams"][0]["pix_fmt"], "yuv420p");
}

TEST_F(Video, AGifSaysWhichRatesItCannotKeep)
{
    EXPECT_THAT(film({"--video=a.gif", "--fps=60"}).err, HasSubstr("it will play at 50"));
    EXPECT_EQ(probe("a.gif")["format"]["duration"], "0.200000");
    EXPECT_THAT(film({"--video=a.gif", "--fps=40"}).err, HasSubstr("some last 2 and some 3"));
    EXPECT_EQ(framesIn("a.gif"), 10);
    EXPECT_NEAR(probe("a.gif")["format"]["duration"].toString().toDouble(), 0.25, 0.011);
}

TEST_F(Video, AFlockThatDiesOutIsFilmedToTheEnd)
{
    const Outcome outcome
        = film({"--video=a.mp4", "--set=group.all.lifetime=3", "--set=view.follow=true",
                "--set=view.inspect_agent=0", "--set=view.tail_steps=5",
                "--set=view.colour_by=cluster", "--set=video.overlays=true",
                "--set=video.plots=true", "--set=video.caption={population}"});
    EXPECT_EQ(outcome.json()["metrics"].toObject()["population"], 0) << outcome.err;
    EXPECT_EQ(framesIn("a.mp4"), 10);
}

TEST_F(Video, EachOutputCarriesAScenarioThatReplaysToItsHash)
{
    const std::string hash = hashOfRun({"flock.toml", "--steps=4", "--seed=5"});
    succeed({"--video=a.mp4", "--image=a.png", "--steps=4", "--seed=5"});
    succeed({"--video=a.webm", "--steps=4", "--seed=5"});
    succeed({"--video=a.gif", "--steps=4", "--seed=5"});
    EXPECT_THAT(probe("a.mp4")["format"]["tags"]["title"].toString().toStdString(),
                AllOf(HasSubstr("A = b; #c \\"), HasSubstr("seed 5"), HasSubstr("Volery ")));

    const std::string gif = folder.read("a.gif");
    std::string gifComment;
    for (std::size_t at = gif.rfind("\x21\xfe") + 2; gif.at(at) != 0;
         at += std::uint8_t(gif[at]) + 1)
        gifComment += gif.substr(at + 1, std::uint8_t(gif[at]));
    for (const QString& text : {probe("a.mp4")["format"]["tags"]["comment"].toString(),
                                probe("a.webm")["format"]["tags"]["COMMENT"].toString(),
                                probe("a.png")["frames"][0]["tags"]["Scenario"].toString(),
                                QString::fromStdString(gifComment)}) {
        EXPECT_THAT(text.toStdString(), HasSubstr(hash));
        folder.write("again.toml", text.toStdString());
        EXPECT_EQ(hashOfRun({"again.toml"}), hash);
    }
}

TEST_F(Video, AScenarioOfVeryManyLinesIsCarriedWithItsLineEnds)
{
    std::string toml = "steps = 2\ngroup = [{ count = 5 }]\n";
    for (int event = 0; event < 6000; ++event)
        toml += "[[event]]\nstep = 1\nset.noise = " + std::to_string(event % 7) + '\n';
    folder.write("long.toml", toml);
    const std::string hash = hashOfRun({"long.toml", "--size=160x100", "--video=a.mp4"});
    hashOfRun({"long.toml", "--size=160x100", "--video=a.webm"});
    hashOfRun({"long.toml", "--size=160x100", "--video=a.mp4"});
    EXPECT_FALSE(exists(folder / "a.1.mp4")) << "since it is known as a finished video";
    for (const auto& [file, key] : {std::pair("a.mp4", "comment"), {"a.webm", "COMMENT"}}) {
        const QString text = probe(file)["format"]["tags"][key].toString();
        EXPECT_GT(text.count('\x1e'), 20'000) << file;
        EXPECT_EQ(text.count('\n'), 0) << "which ffmpeg takes a long time over";
        EXPECT_EQ(framesIn(file), 3) << file;
        folder.write("again.toml", text.toStdString());
        EXPECT_EQ(hashOfRun({"again.toml"}), hash) << file;
    }
}

TEST_F(Video, ACheckpointIsDrawnAsItsRunWouldBeAndTakesNewSettings)
{
    const QStringList look{"--set=video.theme=light", "--set=view.colour_by=heading"};
    succeed({"--checkpoint=end.h5", "--image=plain.png"});
    succeed(QStringList{"--image=whole.png"} + look);
    hashOfRun(QStringList{"--resume=end.h5", "--steps=9", "--image=resumed.png"} + look);
    EXPECT_TRUE(decoded("resumed.png") == decoded("whole.png"));
    EXPECT_FALSE(decoded("resumed.png") == decoded("plain.png"));
}

TEST_F(Video, AResumedRunShowsItsNewCaptionAtOnceAndItsReplayNoSooner)
{
    const QString caption = "--set=video.caption=";
    succeed({"--checkpoint=c.h5", "--steps=4", caption + "Early", "--video=early/"});
    succeed({"--steps=4", caption + "Late", "--image=late.png"});
    hashOfRun({"--resume=c.h5", caption + "Late", "--video=rest/", "--image=end.png"});
    EXPECT_TRUE(decoded("rest/frame-000000.png") == decoded("late.png"));
    EXPECT_FALSE(decoded("late.png") == decoded("early/frame-000004.png"));

    folder.write("again.toml",
                 probe("end.png")["frames"][0]["tags"]["Scenario"].toString().toStdString());
    hashOfRun({"again.toml", "--video=again/"});
    EXPECT_TRUE(decoded("again/frame-000002.png") == decoded("early/frame-000002.png"));
    EXPECT_TRUE(decoded("again/frame-000009.png") == decoded("end.png"));
}

TEST_F(Video, AReplicateIsLabelledWithItsOwnSeed)
{
    succeed({"--checkpoint=c.h5", "--steps=4"});
    hashOfRun({"--resume=c.h5", "--set=seed=9", "--video=a.mp4", "--image=a.png"});
    hashOfRun({"--resume=c.h5", "--set=seed=9", "--video=a/"});
    const auto isNew = HasSubstr("seed 9 from step 4 (77 at the start)");
    EXPECT_THAT(probe("a.mp4")["format"]["tags"]["title"].toString().toStdString(), isNew);
    for (const char* file : {"a.png", "a/frame-000000.png", "a/frame-000001.png"}) {
        const QJsonValue tags = probe(file)["frames"][0]["tags"];
        EXPECT_EQ(tags["Seed"], "9") << file;
        EXPECT_THAT(tags["Title"].toString().toStdString(), isNew) << file;
    }
}

TEST_F(Video, AKilledRecordingPlaysEvenIfFfmpegIsKilledToo)
{
    wrapFfmpeg("echo $$ > ffmpeg.pid; exec \"$FFMPEG\" \"$@\"");
    for (const QString& format : formats) {
        for (const bool killsBoth : {false, true}) {
            const QString file = QString("killed%1.%2").arg(killsBoth).arg(format);
            start({"run", "flock.toml", "--steps=1e9", "--video", file});
            awaitFrames(file, 5);
            if (killsBoth)
                kill(std::stoi(folder.read("ffmpeg.pid")), SIGKILL);
            process.kill();
            EXPECT_EQ(finish().status, -1);
            EXPECT_GE(framesIn(file), 5) << file.toStdString();
            EXPECT_EQ(decoded(file, 4).size(), 160U * 120 * 3);
        }
    }
}

TEST_F(Video, CtrlCAtTheTerminalClosesItProperly)
{
    process.setChildProcessModifier([] { setpgid(0, 0); });
    start({"run", "flock.toml", "--steps=1e9", "--video=a.mp4"});
    awaitFrames("a.mp4", 5);
    kill(-pid_t(process.processId()), SIGINT);
    const Outcome outcome = finish();
    EXPECT_EQ(outcome.status, 130) << outcome.err;
    EXPECT_EQ(framesIn("a.mp4"), outcome.json()["steps"].toInt() + 1);
    const std::string bytes = folder.read("a.mp4");
    EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
    EXPECT_THAT(bytes.substr(0, bytes.find("mdat")), Not(HasSubstr("mvex"))) << "Still fragmented.";

    EXPECT_THAT(film({"--video=a.mp4"}).err, HasSubstr("a.mp4 is kept as a.1.mp4"));
    EXPECT_TRUE(folder.read("a.1.mp4") == bytes) << "Its run was unfinished.";
}

TEST_F(Video, OnlyAFinishedTakeIsReplacedAndNoneByAResumedRun)
{
    folder.write("a.mp4", "a holiday");
    QProcess::execute("ffmpeg", {"-v", "error", "-f", "lavfi", "-i", "color=s=16x16", "-frames:v",
                                 "1", (folder / "a.png").c_str()});
    const std::string picture = folder.read("a.png");
    const QStringList outputs{"--video=a.mp4", "--image=a.png", "--checkpoint=c.h5"};
    EXPECT_EQ(film(outputs).err, "warning: the earlier a.mp4 is kept as a.1.mp4.\n"
                                 "warning: the earlier a.png is kept as a.1.png.\n");
    EXPECT_EQ(folder.read("a.1.mp4"), "a holiday");
    EXPECT_TRUE(!picture.empty() && folder.read("a.1.png") == picture);
    succeed(outputs);

    EXPECT_EQ(run(QStringList{"run", "--resume=c.h5", "--steps=11"} + outputs).err,
              "warning: the earlier a.mp4 is kept as a.2.mp4.\n");
    EXPECT_EQ(framesIn("a.2.mp4"), 10);
    EXPECT_EQ(framesIn("a.mp4"), 3);
}

TEST_F(Video, NamesThatAreNotUtf8StayAsTheyAre)
{
    outputOf("sh", {"-c", R"(n=$(printf '\377'); mkdir $n
        "$0" run flock.toml --video $n/$n.mp4 --image $n/$n.png
        "$0" run flock.toml --video $n/$n/ --steps 0)",
                    VOLERY_CLI});
    for (const std::string file : {"\xff.mp4", "\xff.png", "\xff/frame-000000.png"})
        fs::rename(folder / ("\xff/" + file), folder / ("a" + file.substr(file.size() - 4)));
    EXPECT_EQ(framesIn("a.mp4"), 10);
    EXPECT_EQ(framesIn("a.png"), 1);
}

TEST_F(Video, AnFfmpegWithOnlyOpenH264MakesMp4)
{
    // Like such a build, it has no libx264 or options of it, and takes only 4:2:0.
    wrapFfmpeg(R"(case "$*" in
        *-encoders*) "$FFMPEG" "$@" | sed s/libx264/libopenh264/g; exit;;
        *libx264*|*-crf*|*-preset*|*yuv444p*) echo "[error] Unknown encoder or option"; exit 1;;
        esac
        for word; do shift; [ "$word" = libopenh264 ] && word=libx264; set -- "$@" "$word"; done
        exec "$FFMPEG" "$@")");
    succeed({"--video=a.mp4"});
    EXPECT_EQ(framesIn("a.mp4"), 10);

    const Outcome odd = film({"--video=a.mp4", "--size=97x64"});
    EXPECT_EQ(odd.status, 0);
    EXPECT_THAT(odd.err, AllOf(HasSubstr("will be 98x64"), Not(HasSubstr("4:4:4"))));
    EXPECT_EQ(probe("a.mp4")["streams"][0]["width"], 98);
    expectRefusal({"--video=a.mp4", "--size=4112x2304"}, "no more pixels than 4096x2304");
}

TEST_F(Video, AFullDiskOrADyingEncoderCostsOnlyTheVideo)
{
    for (const QString& format : formats) {
        fs::create_symlink("/dev/full", folder / ("full." + format).toStdString());
        expectOnlyTheVideoToFail("full." + format, "No space left on device");
    }

    succeed({"--video=dies.mp4"});
    const std::string older = folder.read("dies.mp4");
    wrapFfmpeg(R"(case "$*" in *-encoders*) exec "$FFMPEG" "$@";; esac; kill -KILL $$)");
    expectOnlyTheVideoToFail("dies.mp4", "ffmpeg was ended by signal 9");
    EXPECT_TRUE(folder.read("dies.mp4") == older);

    folder.write("cut.mp4", older);
    wrapFfmpeg(R"(ulimit -f 60; exec "$FFMPEG" "$@")");
    expectOnlyTheVideoToFail("cut.mp4", "File too large");
    EXPECT_GT(framesIn("cut.mp4"), 0);
    EXPECT_TRUE(folder.read("cut.older.mp4") == older);
}

TEST_F(Video, WhatIsKeptPlaysWhereverItWasCutOff)
{
    wrapFfmpeg(R"(ulimit -f 60; exec "$FFMPEG" "$@")");
    film({"--steps=200", "--video=cut.mp4"});
    const int frames = framesIn("cut.mp4");
    const std::string bytes = folder.read("cut.mp4");
    const std::size_t lastFragment = bytes.rfind("moof") - 4;
    for (const std::size_t kept : {3, 8, 20, 60, 84, 92, 100, 130}) {
        dropTornFragment(folder.write("torn.mp4", bytes.substr(0, lastFragment + kept)));
        EXPECT_EQ(file_size(folder / "torn.mp4"), lastFragment) << kept;
    }
    EXPECT_EQ(framesIn("torn.mp4"), frames - 1);
}

TEST_F(Video, WhatCannotWorkIsRefusedBeforeTheRun)
{
    expectRefusal({"--video=a.avi"}, "End its name with .mp4, .webm or .gif");
    expectRefusal({"--video=none/a.mp4"}, "none/a.mp4");
    expectRefusal({"--video=flock.toml/"}, "flock.toml is not a folder");
    expectRefusal({"--video=a.mp4", "--metrics=a.mp4"}, "is the same file as");
    expectRefusal({"--image=a.jpg"}, "Use .png");
    expectRefusal({"--video=a.mp4", "--size=8193x100"}, "8192");
    expectRefusal({"--video=a.mp4", "--size=big"}, "like 1920x1080");
    expectRefusal({"--video=a.mp4", "--fps=0"}, "--fps");
    expectRefusal({"--size=100x100"}, "needs --video or --image");
    expectRefusal({"--video=a/", "--set=video.caption=at {cohesoin}"}, "\"cohesion\"");
    fs::create_symlink("flock.toml", folder / "link.gif");
    expectRefusal({"--video=link.gif"}, "would overwrite the input");

    wrapFfmpeg(R"("$FFMPEG" "$@" | grep -v 264)");
    expectRefusal({"--video=a.mp4"}, "built without the encoder libx264 or libopenh264");
    environment.insert("PATH", folder.path().c_str());
    expectRefusal({"--video=a.webm"}, "ffmpeg is not installed");

    succeed({"--video=frames/", "--steps=1"});
    expectRefusal({"--video=frames"}, "holds the frames of an older take");
    environment.insert("__EGL_VENDOR_LIBRARY_FILENAMES", (folder / "none.json").c_str());
    expectRefusal({"--image=a.png"}, "need OpenGL 3.3 through EGL");
}

TEST_F(Video, TheProgramItselfLinksNoGraphics)
{
    EXPECT_THAT(outputOf("ldd", {VOLERY_CLI}),
                AllOf(HasSubstr("libQt6Core"), Not(HasSubstr("libQt6Gui")), Not(HasSubstr("libGL")),
                      Not(HasSubstr("epoxy"))));
}

TEST_F(Cli, ABuildWithoutGraphicsSaysThatItCannotFilm)
{
    for (const char* part : {"bin", "lib/volery"})
        create_directories(folder / part);
    for (const char* part : {"bin/volery-cli", "lib/libvolery-core.so"})
        copy_file(installation / part, folder / part);
    create_symlink(installation / "lib/volery/plugins", folder / "lib/volery/plugins");
    process.setWorkingDirectory(folder.path().c_str());
    process.start((folder / "bin/volery-cli").c_str(),
                  {"run", folder.write("empty.toml", "").c_str(), "--image=a.png"});
    const Outcome outcome = finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("built without VOLERY_GUI"));
    EXPECT_THAT(folder.names(), ElementsAre("bin", "empty.toml", "lib"));
}

} // namespace
} // namespace volery
