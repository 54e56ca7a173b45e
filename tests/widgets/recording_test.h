#pragma once

#include "forms_test.h"
#include "widgets/controls/job_board.h"
#include "widgets/recording/live_recording.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QSettings>

namespace volery {

inline const std::string fewBirds = R"(title = "Few birds"
    world.size = [400, 260]
    group = [{ name = "all", count = 30 }]
    video = { width = 160, height = 90, fps = 25 }
    view = { speed = 0, tail_steps = 6 }
    )";

inline QByteArray outputOf(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    EXPECT_TRUE(process.waitForFinished(120'000));
    EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
    return process.readAllStandardOutput().trimmed();
}

/// "WIDTH,HEIGHT,RATE,FRAMES", with the frames counted by decoding them.
inline std::string probe(const QString& video)
{
    return outputOf("ffprobe",
                    {"-v", "error", "-count_frames", "-show_entries",
                     "stream=width,height,r_frame_rate,nb_read_frames", "-of", "csv=p=0", video})
        .toStdString();
}

inline std::string hashFromCli(const QStringList& arguments)
{
    const QByteArray summary = outputOf(WORKBENCH_PROGRAM "-cli", QStringList{"run"} + arguments);
    return QJsonDocument::fromJson(summary)["hash"].toString().toStdString();
}

inline std::vector<QImage> framesIn(const QString& folder)
{
    std::vector<QImage> frames;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.png"}))
        frames.emplace_back(file.filePath());
    return frames;
}

class RecordingTest : public FormsTest {
protected:
    void SetUp() override
    {
        FormsTest::SetUp();
        QDir(folder.path()).mkdir("takes");
        QSettings().setValue("record/folder", folder.filePath("takes"));
        open(fewBirds);
    }

    void TearDown() override { qputenv("PATH", path_); }

    QString file(const QString& name) const { return folder.filePath(name); }

    QStringList takes() const
    {
        QStringList names;
        for (const QFileInfo& take :
             QDir(file("takes")).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
            names << take.filePath();
        return names;
    }

    void step(int steps)
    {
        for (int made = 0; made < steps; ++made)
            press(Qt::Key_Period);
        settle();
    }

    QWidget& dialogOf(const QString& command)
    {
        action(command).trigger();
        if (!eventually([] { return QApplication::activeModalWidget() != nullptr; }))
            throw std::runtime_error("No dialog came up.");
        return *QApplication::activeModalWidget();
    }

    /// Gives the file dialog that is coming up this name, whether or not a file has it.
    void name(const QString& chosen)
    {
        QFileDialog* dialog = nullptr;
        ASSERT_TRUE(eventually([&] {
            return dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        }));
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        dialog->findChild<QListView*>("listView")->clearSelection();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file(chosen));
        static_cast<QDialog*>(dialog)->accept();
        QCoreApplication::processEvents();
    }

    void proceed(QWidget& dialog, const QString& chosen)
    {
        QTest::mouseClick(dialog.findChild<QAbstractButton*>("proceed"), Qt::LeftButton);
        name(chosen);
        settle();
    }

    QWidget& rangeDialog(const QString& command, int first, qint64 last)
    {
        QWidget& dialog = dialogOf(command);
        fill(dialog, "From step", QString::number(first));
        fill(dialog, "To step", QString::number(last));
        return dialog;
    }

    void useFormat(const QString& format)
    {
        QWidget& dialog = dialogOf("Recording Settings…");
        choose(dialog, "Format", format);
        click(dialog, "OK");
    }

    JobBoard& board() { return *window->findChild<JobBoard*>(); }

    void awaitJobs()
    {
        ASSERT_TRUE(eventually([this] {
            return window->playback().isAtRest() && !window->findChild<LiveRecording*>()
                && !board().isBusy();
        }));
    }

    void stopRecording()
    {
        press(Qt::Key_F9);
        awaitJobs();
    }

    bool says(const char* text)
    {
        return eventually([&] { return notices().find(text) != std::string::npos; });
    }

    /// An ffmpeg that has every encoder, and then does this.
    void fakeFfmpeg(const std::string& script)
    {
        QFile(
            write("ffmpeg", "#!/bin/sh\ncase \"$*\" in *-encoders*) echo ' libx264 '; exit;; esac\n"
                                + script))
            .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", folder.path().toLocal8Bit() + ":" + path_);
    }

    void expectRunUnharmed()
    {
        step(3);
        EXPECT_EQ(hashOf(state()), hashFromCli({write("plain.toml", fewBirds), "--steps",
                                                QString::number(state().step)}));
    }

    /// Thirty steps with a slider's change and a switch of behaviour, saved as a run.
    QString eventfulRun()
    {
        step(10);
        modify();
        step(10);
        press(Qt::Key_3);
        settle();
        step(10);
        willChoose(file("run.toml"));
        action("Save Run…").trigger();
        EXPECT_TRUE(eventually([this] { return QFile::exists(file("run.toml")); }));
        return file("run.toml");
    }

private:
    QByteArray path_ = qgetenv("PATH");
};

} // namespace volery
