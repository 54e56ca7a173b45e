#include "widgets/controls/job_card.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>
#include <QUrl>

namespace volery {

namespace {

constexpr int barSteps = 1000;
constexpr int millisecondsBeforeDiscard = 3000;
constexpr std::chrono::seconds resultLifetime{30};

} // namespace

JobCard::JobCard()
    : mark_(new QLabel)
    , text_(plainLabel())
    , bar_(new QProgressBar)
    , button_(new QPushButton)
    , close_(new QToolButton)
{
    setProperty("role", "job");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    mark_->setPixmap(recordingMark().pixmap({18, 18}, devicePixelRatio()));
    bar_->setTextVisible(false);
    bar_->setFixedSize(110, 6);
    button_->setProperty("role", "field");
    close_->setIcon(icon("close"));
    close_->setToolTip(tr("Dismiss"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 6, 5);
    row->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{mark_, text_, bar_, button_, close_}) {
        row->addWidget(part, part == text_ ? 1 : 0);
        part->setFocusPolicy(Qt::NoFocus); // The space bar goes on pausing the run.
        part->setVisible(part == text_);
    }
    connect(button_, &QPushButton::clicked, this, &JobCard::pressed);
    connect(close_, &QToolButton::clicked, this, &QObject::deleteLater);
}

void JobCard::showRecording(const QString& text)
{
    setRole(*this, "alarm");
    mark_->show();
    text_->setText(text);
}

void JobCard::showProgress(const QString& text, std::optional<double> share)
{
    setRole(*this, "job");
    mark_->hide();
    text_->setText(text);
    bar_->setMaximum(share ? barSteps : 0);
    bar_->setValue(int(share.value_or(0) * barSteps));
    bar_->show();
}

void JobCard::showResult(const QString& text, const std::filesystem::path& file)
{
    text_->setText(text);
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setFocusPolicy(Qt::NoFocus);
    bar_->hide();
    close_->show();
    setProperty("result", true);
    disconnect(this, &JobCard::pressed, nullptr, nullptr);
    setButton(file.empty() ? QString() : tr("Open Folder"), tr("Show it in the file manager"));
    connect(this, &JobCard::pressed, this, [file] {
        const QByteArray folder(file.parent_path().c_str());
        QDesktopServices::openUrl(QUrl::fromEncoded("file://" + folder.toPercentEncoding("/")));
    });
    QTimer::singleShot(resultLifetime, this, &QObject::deleteLater);
}

void JobCard::setButton(const QString& text, const QString& tip)
{
    button_->setText(text);
    button_->setToolTip(tip);
    button_->setVisible(!text.isEmpty());
}

void JobCard::offerDiscard(const QElapsedTimer& wait)
{
    if (wait.hasExpired(millisecondsBeforeDiscard))
        setButton(tr("Discard"), tr("Give it up, and delete what has been written"));
}

QIcon recordingMark()
{
    return swatch(0xe5383b);
}

} // namespace volery
