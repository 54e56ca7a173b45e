#include "widgets/recording/record_commands.h"

#include "volery/base/output_file.h"
#include "widgets/controls/command.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/job_card.h"
#include "widgets/document/document.h"
#include "widgets/recording/data_dialog.h"
#include "widgets/recording/destinations.h"
#include "widgets/recording/live_recording.h"
#include "widgets/viewport/viewport.h"

#include <QCloseEvent>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QToolBar>

namespace volery {

namespace {

Command recordCommand(bool recording)
{
    if (recording)
        return {QObject::tr("Stop &Recording"), QObject::tr("Finish the recording"), Qt::Key_F9};
    return {QObject::tr("Start &Recording"), QObject::tr("Record a video from now"), Qt::Key_F9,
            "record"};
}

} // namespace

RecordCommands::RecordCommands(Document& document, Playback& playback, Viewport& viewport,
                               JobBoard& board, QMenu& menu, QMenu& fileMenu, QToolBar& toolBar,
                               QWidget& window)
    : QObject(&menu)
    , document_(document)
    , playback_(playback)
    , window_(window)
    , planner_{document, playback, viewport, spareSurface()}
    , board_(board)
{
    const auto add = [this](QMenu& to, const Command& command, const std::function<void()>& run) {
        QAction* action = addCommand(to, command, run);
        action->setAutoRepeat(false);
        action->setEnabled(false);
        connect(&playback_, &Playback::started, action, [action] { action->setEnabled(true); });
        return action;
    };
    record_ = add(menu, recordCommand(false), [this] { toggleRecording(); });
    toolBar.addAction(record_);
    add(menu,
        {tr("Recording &Settings…"), tr("Choose the format, size and caption"), tr("Shift+F9")},
        [this] { openFilmDialog(FilmDialog::Purpose::Settings, {}); });
    add(menu,
        {tr("Render &Video…"), tr("Make a video of any part of the timeline"), tr("Ctrl+Shift+R"),
         "film"},
        [this] { renderRange(); });
    menu.addSeparator();
    add(menu,
        {tr("Save &Image…"), tr("Save this step as a picture of any size"), Qt::Key_F10, "still"},
        [this] { saveImage(); });
    add(menu,
        {tr("&Copy Image"), tr("Put this step's picture on the clipboard"), tr("Ctrl+Shift+C")},
        [this] { copyImage(); });
    menu.addSeparator();
    add(menu,
        {tr("Export &Trajectories…"), tr("Write every agent's path as CSV, H5MD or XYZ"),
         tr("Ctrl+Shift+E")},
        [this] { exportData(false); });
    add(menu, {tr("Export &Metrics…"), tr("Write the metrics of any steps as CSV")},
        [this] { exportData(true); });
    add(fileMenu,
        {tr("Save Chec&kpoint…"), tr("Save the run and its whole state, to go on from this step"),
         tr("Ctrl+K")},
        [this] { saveCheckpoint(); });

    connect(&board_, &JobBoard::warned, &document, &Document::warned);
    connect(&board_, &JobBoard::failed, this, [this](const QString& text) {
        quitsWhenDone_ = false; // Or the notice would go unread.
        emit document_.failed(text);
    });
    connect(&board_, &JobBoard::cancelPressed, this, [this] { quitsWhenDone_ = false; });
    connect(
        &board_, &JobBoard::jobEnded, this,
        [this] {
            if (!isBusy() && std::exchange(quitsWhenDone_, false))
                window_.close();
        },
        Qt::QueuedConnection);
    window.installEventFilter(this);
}

void RecordCommands::toggleRecording()
{
    if (recording_) {
        recording_->stop();
        return;
    }
    const RecordSettings settings = RecordSettings::of(document_);
    quitsWhenDone_ = false;
    recording_ = new LiveRecording(
        datedFile(OutputKind::Pictures, nameOf(document_), suffixOf(settings.format)), settings,
        planner_, board_, this);
    describe(*record_, recordCommand(true));
    record_->setIcon(recordingMark());
    connect(recording_, &LiveRecording::stopped, this, [this] {
        recording_ = nullptr;
        describe(*record_, recordCommand(false));
    });
}

void RecordCommands::openFilmDialog(FilmDialog::Purpose purpose,
                                    const std::function<QString(const FilmDialog::Order&)>& take)
{
    playback_.fetchPresent([this, purpose, take](Checkpoint present) {
        (new FilmDialog(purpose, planner_, std::move(present.run), take, window_))->open();
    });
}

void RecordCommands::renderRange()
{
    const auto take = [this](const FilmDialog::Order& order) {
        QString objection = objectionTo(order.file, inputsOf(document_, order.plan.run));
        if (objection.isEmpty()) {
            const auto start = board_.expect(tr("Rendering"), order.file);
            planner_.prepare(
                order.range.first, RecordSettings::of(document_),
                [this, start, file = order.file, range = order.range](ReplayStart from) {
                    start(renderingJob(file, std::move(from), range, playback_.catalogue()));
                });
        }
        return objection;
    };
    openFilmDialog(FilmDialog::Purpose::Range, take);
}

void RecordCommands::saveImage()
{
    const auto take = [this](const FilmDialog::Order& order) {
        QString objection = objectionTo(order.file, inputsOf(document_, order.plan.run));
        if (QString::fromStdString(order.file.extension().string()).toLower() != ".png")
            objection = tr("An image is saved as PNG, so its name must end in .png.");
        if (objection.isEmpty())
            board_.start(stillJob(order.file, order.state, order.plan, playback_.catalogue()));
        return objection;
    };
    openFilmDialog(FilmDialog::Purpose::Still, take);
}

void RecordCommands::copyImage()
{
    playback_.fetchPresent([this](Checkpoint present) {
        FilmPlan plan = planner_.planNow(std::move(present.run), RecordSettings::of(document_));
        board_.start(stillJob({}, playback_.snapshot(), std::move(plan), playback_.catalogue()));
    });
}

void RecordCommands::exportData(bool metrics)
{
    const auto take = [this](const DataExport& wanted) {
        QString objection = objectionTo(wanted.file, wanted.inputs);
        if (objection.isEmpty()) {
            const auto start = board_.expect(tr("Exporting"), wanted.file);
            playback_.fetchBefore(wanted.range.first, [this, start, wanted](Checkpoint from) {
                from.run = document_.presented(std::move(from.run));
                start(exportingJob(wanted, std::move(from), playback_.catalogue()));
            });
        }
        return objection;
    };
    const auto content = metrics ? DataDialog::Content::Metrics : DataDialog::Content::Trajectories;
    playback_.fetchPresent([this, take, content](const Checkpoint& present) {
        (new DataDialog(content, document_, playback_, present.run, take, window_))->open();
    });
}

void RecordCommands::saveCheckpoint()
{
    playback_.fetchPresent([this](Checkpoint fetched) {
        const auto present = std::make_shared<Checkpoint>(std::move(fetched));
        present->run = document_.presented(std::move(present->run));
        const OutputChoice choice{OutputKind::Data, tr("Save checkpoint"), tr("Checkpoints"),
                                  QString("-step-%1").arg(present->state.step), "h5"};
        chooseOutput(
            window_, nameOf(document_), choice, [this, present](const std::filesystem::path& file) {
                const QString objection = objectionTo(file, inputsOf(document_, present->run));
                if (objection.isEmpty())
                    board_.start(checkpointJob(file, std::move(*present), playback_.catalogue()));
                else
                    emit document_.failed(objection);
            });
    });
}

QString RecordCommands::objectionTo(const std::filesystem::path& file,
                                    const std::vector<std::filesystem::path>& inputs) const
{
    const auto isIt = [&](const std::filesystem::path& other) { return isSameFile(file, other); };
    if (std::ranges::any_of(inputs, isIt)) {
        return tr("%1 is the open scenario or one of its pictures. Choose another name.")
            .arg(shortNameOf(file));
    }
    if (board_.isWriting(file) || (recording_ && isIt(recording_->file())))
        return tr("%1 is still being written. Choose another name.").arg(shortNameOf(file));
    return {};
}

bool RecordCommands::isBusy() const
{
    return board_.isBusy() || findChild<LiveRecording*>();
}

bool RecordCommands::eventFilter(QObject* /*window*/, QEvent* event)
{
    if (event->type() != QEvent::Close || !isBusy())
        return false;
    quitsWhenDone_ = mayQuitLater();
    if (quitsWhenDone_ && !isBusy()) // It has ended while the question was up.
        return quitsWhenDone_ = false;
    if (quitsWhenDone_ && recording_)
        recording_->stop();
    event->ignore();
    return true;
}

bool RecordCommands::mayQuitLater()
{
    const QStringList activities = board_.repeatable();
    if (activities.isEmpty())
        return true;
    quitsWhenDone_ = false;
    QMessageBox box(QMessageBox::NoIcon, QString(),
                    tr("%1 is not finished.").arg(activities.join(", ")),
                    QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Discard)->setText(tr("&Give It Up and Quit"));
    box.setDefaultButton(box.addButton(QMessageBox::Ok));
    box.button(QMessageBox::Ok)->setText(tr("&Quit When Done"));
    connect(&board_, &JobBoard::jobEnded, &box, [this, &box] {
        if (board_.repeatable().isEmpty())
            box.setText(tr("It has ended meanwhile."));
    });
    const int answer = box.exec();
    if (answer == QMessageBox::Discard)
        board_.cancelRepeatable();
    return answer != QMessageBox::Cancel;
}

} // namespace volery
