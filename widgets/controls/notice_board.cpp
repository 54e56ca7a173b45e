#include "widgets/controls/notice_board.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QTimer>
#include <QToolButton>

namespace volery {

namespace {

constexpr int mostNotices = 4;
constexpr int widestNotice = 620;
constexpr int noticeMargin = 12;
constexpr std::chrono::seconds mentionLifetime{8};

} // namespace

NoticeBoard::NoticeBoard(QWidget* over)
    : QWidget(over)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    setMouseTracking(true);
    over->installEventFilter(this);
    hide();
}

void NoticeBoard::warn(const QString& text)
{
    post(text, "notice");
}

void NoticeBoard::reportFailure(const QString& text)
{
    // Its text can be copied into a report.
    QWidget* notice = post(text, "alarm");
    notice->setAttribute(Qt::WA_NoMousePropagation);
    notice->findChild<QLabel*>()->setTextInteractionFlags(Qt::TextSelectableByMouse);
}

void NoticeBoard::mention(const QString& text)
{
    dismiss(mention_);
    QWidget* notice = mention_ = post(text, "notice");
    QTimer::singleShot(mentionLifetime, notice, [this, notice] { dismiss(notice); });
}

void NoticeBoard::clear()
{
    while (!notices_.isEmpty())
        dismiss(notices_.front());
}

bool NoticeBoard::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

QWidget* NoticeBoard::post(const QString& text, const char* role)
{
    // Each reset brings the same warnings again.
    for (QWidget* notice : QList(notices_)) {
        if (notice->accessibleName() == text)
            dismiss(notice);
    }
    if (notices_.size() == mostNotices)
        dismiss(notices_.front());

    auto* notice = new QFrame;
    notice->setProperty("role", role);
    notice->setAccessibleName(text);
    notice->setMouseTracking(true); // Tools work through it.
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setMouseTracking(true);
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setToolTip(tr("Dismiss"));
    connect(close, &QToolButton::clicked, notice, [this, notice] { dismiss(notice); });

    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(label, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    layout()->addWidget(notice);
    notice->show();
    notices_.append(notice);
    place();
    return notice;
}

void NoticeBoard::dismiss(QWidget* notice)
{
    if (!notices_.removeOne(notice))
        return;
    if (notice == mention_)
        mention_ = nullptr;
    notice->hide();
    notice->deleteLater();
    place();
}

void NoticeBoard::place()
{
    const int room = parentWidget()->width();
    const int across = std::min(widestNotice, room - 2 * noticeMargin);
    layout()->invalidate();
    setGeometry((room - across) / 2, noticeMargin, across, layout()->totalHeightForWidth(across));
    setVisible(!notices_.isEmpty());
}

} // namespace volery
