#include "widgets/gallery/gallery.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"

#include <QAbstractItemDelegate>
#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPixmapCache>
#include <QScrollBar>
#include <QTextLayout>
#include <QToolButton>

namespace volery {

namespace {

constexpr int cardRole = Qt::UserRole; ///< A pointer to its card. A heading has none.
constexpr QSize largest{1240, 900};
constexpr int narrowestCard = 195;
constexpr int padding = 8;
constexpr int descriptionLines = 4;
constexpr double corner = 6;
constexpr double smallText = 0.92;

/// Qt wraps a row some way short of the view's edge.
constexpr int slack = 12;

int pictureHeight(int cardWidth)
{
    return (cardWidth - 2 * padding) * 2 / 3;
}

/// Scaled once, smoothly, to the very pixels that it covers.
QPixmap thumbnail(const QString& file, const QSize& size, double pixelRatio)
{
    const QSize pixels = size * pixelRatio;
    const QString key = QString("%1 %2").arg(file).arg(pixels.width());
    QPixmap result;
    if (QPixmapCache::find(key, &result))
        return result;

    QImage picture(file);
    if (!picture.isNull())
        picture = picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    result = QPixmap(pixels);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(picture.isNull() ? QBrush(QColor(128, 128, 128, 40)) : QBrush(picture));
    painter.drawRoundedRect(result.rect(), corner * pixelRatio, corner * pixelRatio);
    painter.end();
    QPixmapCache::insert(key, result);
    return result;
}

/// What does not fit in the last line is cut off.
void drawLines(QPainter& painter, QRect area, const QString& text, int lines)
{
    QTextLayout layout(text, painter.font());
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && lines-- > 0;
         line = layout.createLine()) {
        line.setLineWidth(area.width());
        const QString part = lines > 0
                               ? text.mid(line.textStart(), line.textLength())
                               : painter.fontMetrics().elidedText(text.mid(line.textStart()),
                                                                  Qt::ElideRight, area.width());
        painter.drawText(area, Qt::TextSingleLine, part);
        area.setTop(area.top() + painter.fontMetrics().height());
    }
    layout.endLayout();
}

/// Draws the gallery's entries: headings as wide as the view, and cards in as many columns as fit.
class CardDelegate : public QAbstractItemDelegate {
public:
    explicit CardDelegate(QAbstractItemView& view)
        : QAbstractItemDelegate(&view)
        , view_(view)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto* card = index.data(cardRole).value<const Card*>();
        const int room = view_.viewport()->width() - slack;
        const int line = option.fontMetrics.height();
        if (!card)
            return {room, line + 2 * padding};

        const int width = room / std::max(room / narrowestCard, 1);
        const int smallLine = QFontMetrics(scaledFont(option.font, smallText)).height();
        const int height = 2 * padding + line + 2;
        if (card->thumbnail.empty())
            return {width, height + smallLine};
        return {width, height + pictureHeight(width) + padding + descriptionLines * smallLine};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        const auto* card = index.data(cardRole).value<const Card*>();
        const QColor quiet = option.palette.color(QPalette::Active, QPalette::PlaceholderText);
        const QString title = index.data().toString();
        QRect area = option.rect.adjusted(padding, padding, -padding, -padding);
        painter->save();
        painter->setFont(strongFont(option.font));
        if (!card) {
            painter->setPen(quiet);
            painter->drawText(area.translated(0, padding / 2), Qt::AlignVCenter, title);
            painter->restore();
            return;
        }

        const bool isChosen = option.state.testFlag(QStyle::State_Selected);
        if (isChosen || option.state.testFlag(QStyle::State_MouseOver)) {
            const QColor accent = option.palette.color(QPalette::Active, QPalette::Highlight);
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(isChosen ? QPen(accent) : Qt::NoPen);
            painter->setBrush(faded(accent, 0.12));
            painter->drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), corner + 3,
                                     corner + 3);
        }
        if (!card->thumbnail.empty()) {
            const QRect picture(area.topLeft(),
                                QSize(area.width(), pictureHeight(option.rect.width())));
            painter->drawPixmap(picture, thumbnail(qtNameOf(card->thumbnail), picture.size(),
                                                   view_.devicePixelRatio()));
            area.setTop(picture.bottom() + padding);
        }
        painter->setPen(option.palette.color(QPalette::Active, QPalette::Text));
        drawLines(*painter, area, title, 1);
        area.setTop(area.top() + option.fontMetrics.height() + 2);

        painter->setFont(scaledFont(option.font, smallText));
        painter->setPen(quiet);
        if (card->thumbnail.empty()) // It is a folder, whose end says most.
            drawLines(
                *painter, area,
                painter->fontMetrics().elidedText(card->description, Qt::ElideLeft, area.width()),
                1);
        else
            drawLines(*painter, area, card->description, descriptionLines);
        painter->restore();
    }

private:
    const QAbstractItemView& view_;
};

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
        QToolButton* button = labelledButton(text, iconName, tip);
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
        entry->setData(Qt::AccessibleDescriptionRole, card.description);
        entry->setData(cardRole, QVariant::fromValue(&card));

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
    if (const auto* card = entry ? entry->data(cardRole).value<const Card*>() : nullptr)
        caption_->setText(card->thumbnail.empty() ? QString::fromStdString(card->file)
                                                  : card->title + ": " + card->description);
}

void Gallery::choose(const QListWidgetItem* entry)
{
    if (const auto* card = entry ? entry->data(cardRole).value<const Card*>() : nullptr) {
        accept();
        emit chosen(card->file);
    }
}

} // namespace volery
