#include "widgets/gallery/gallery.h"

#include "widgets/controls/file_names.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/gallery/card_delegate.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QToolButton>

namespace volery {

namespace {

constexpr int cardRole = CardDelegate::thumbnailRole + 1; ///< Its place among the cards.
constexpr QSize largest{1240, 900};

} // namespace

Gallery::Gallery(std::vector<Card> cards, QWidget& window)
    : QDialog(&window)
    , cards_(std::move(cards))
    , filter_(new QLineEdit)
    , view_(new QListWidget)
    , caption_(plainLabel({}, "footnote"))
{
    setWindowTitle(tr("Gallery"));
    setObjectName("gallery");
    filter_->setAccessibleName(tr("Filter"));
    filter_->setPlaceholderText(tr("Type to filter"));
    filter_->setTextMargins(4, 3, 4, 3);
    filter_->installEventFilter(this);

    view_->setAccessibleName(tr("Scenarios"));
    view_->setProperty("role", "cards");
    view_->setItemDelegate(new CardDelegate(*view_));
    view_->setFlow(QListView::LeftToRight);
    view_->setWrapping(true);
    view_->setResizeMode(QListView::Adjust);
    view_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->verticalScrollBar()->setSingleStep(30);
    view_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->setMouseTracking(true);
    view_->viewport()->setAttribute(Qt::WA_Hover);

    caption_->setWordWrap(true);
    caption_->setAlignment(Qt::AlignVCenter);

    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    caption_->setFixedHeight(2 * fontMetrics().lineSpacing() + 8);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 14, 4, 2);
    column->addLayout(makeBar());
    column->setSpacing(0);
    column->addSpacing(6);
    column->addWidget(view_, 1);
    column->addWidget(caption_);
    resize(largest.boundedTo(window.size() - QSize(80, 50)));

    connect(filter_, &QLineEdit::textChanged, this, &Gallery::list);
    connect(view_, &QListWidget::currentItemChanged, this, &Gallery::describe);
    connect(view_, &QListWidget::itemEntered, this, &Gallery::describe);
    connect(view_, &QListWidget::itemClicked, this, &Gallery::choose);
    list();
    filter_->setFocus();
}

bool Gallery::eventFilter(QObject* /*filter*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    auto* press = static_cast<QKeyEvent*>(event);
    const int key = press->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        choose(view_->currentItem());
        return true;
    }
    if (key >= Qt::Key_Left && key <= Qt::Key_PageDown
        && !press->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        QApplication::sendEvent(view_, press);
        if (view_->currentRow() == 1)
            view_->scrollToTop(); // The first heading too.
        return true;
    }
    // The Esc that opened the gallery may still be held.
    return key == Qt::Key_Escape && press->isAutoRepeat();
}

QLayout* Gallery::makeBar()
{
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 0, 24, 0);
    bar->setSpacing(6);
    bar->addWidget(filter_, 1);
    const auto add = [&](const QString& text, const QString& tip, const QString& iconName,
                         void (Gallery::*signal)()) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        button->setIcon(icon(iconName));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, signal] {
            accept();
            emit(this->*signal)();
        });
        bar->addWidget(button);
    };
    add(tr("New"), tr("Start again from the default flock"), "new", &Gallery::newWanted);
    add(tr("Open…"), tr("Open a scenario file"), "open", &Gallery::openWanted);
    return bar;
}

void Gallery::list()
{
    view_->clear();
    const Card* previous = nullptr;
    QListWidgetItem* best = nullptr;
    bool isBestByTitle = false;
    for (const Card& card : cards_) {
        if (!matches(card, filter_->text()))
            continue;
        if (!previous || previous->heading != card.heading)
            (new QListWidgetItem(card.heading, view_))->setFlags({});
        previous = &card;

        auto* entry = new QListWidgetItem(card.title, view_);
        entry->setData(CardDelegate::descriptionRole, card.description);
        entry->setData(Qt::AccessibleDescriptionRole, card.description);
        entry->setData(cardRole, static_cast<int>(&card - cards_.data()));
        if (!card.thumbnail.empty())
            entry->setData(CardDelegate::thumbnailRole, qtNameOf(card.thumbnail));

        // Whoever types a title means that card, though another's description has the word too.
        const bool isByTitle = matches({.title = card.title}, filter_->text());
        if (!best || (isByTitle && !isBestByTitle)) {
            best = entry;
            isBestByTitle = isByTitle;
        }
    }
    view_->setCurrentItem(best);
    if (!best)
        caption_->setText(tr("Nothing matches \"%1\".").arg(filter_->text().simplified()));
}

void Gallery::describe(const QListWidgetItem* entry)
{
    if (!entry || !entry->data(cardRole).isValid())
        return;
    const Card& card = cards_[entry->data(cardRole).toInt()];
    caption_->setText(card.thumbnail.empty() ? QString::fromStdString(card.file)
                                             : card.title + ": " + card.description);
}

void Gallery::choose(const QListWidgetItem* entry)
{
    if (!entry || !entry->data(cardRole).isValid())
        return;
    const std::filesystem::path file = cards_[entry->data(cardRole).toInt()].file;
    accept();
    emit chosen(file);
}

} // namespace volery
