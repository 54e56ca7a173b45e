#include "widgets/editor/reshaping.h"

#include "volery/geometry/shapes/outline.h"
#include "widgets/document/document.h"
#include "widgets/editor/layout_edits.h"

#include <QElapsedTimer>

namespace volery {

Reshaping::Reshaping(Document& document, const QString& text)
    : document_(document)
    , original_(piecesOf(document.inForce(), document.selection().items()))
    , proposed_(original_)
{
    document.beginGesture(text);
    rest_.setSingleShot(true);
    QObject::connect(&rest_, &QTimer::timeout, &rest_, [this] { passOn(); });
    QObject::connect(
        &document, &Document::caughtUp, &rest_, [this] { passOn(); }, Qt::QueuedConnection);
}

Reshaping::~Reshaping()
{
    if (!isFinished_)
        document_.cancelGesture();
}

void Reshaping::propose(Pieces pieces)
{
    if (pieces == proposed_)
        return;
    proposed_ = std::move(pieces);
    isSound_ = std::ranges::none_of(
        proposed_, [](const Piece& piece) { return fault(piece.shape).has_value(); });
    isPassedOn_ = false;
    passOn();
}

void Reshaping::finish()
{
    isFinished_ = isPassedOn_ ? !isRefused_ : reshape(document_, proposed_);
    if (isFinished_)
        document_.endGesture();
}

void Reshaping::passOn()
{
    if (isPassedOn_ || !isSound_ || isRefused_ || rest_.isActive()
        || document_.session().isAwaitingRun())
        return;
    QElapsedTimer clock;
    clock.start();
    isPassedOn_ = true;
    isRefused_ = !reshape(document_, proposed_);
    // However many items are dragged, most of the time is left for following the pointer.
    constexpr int restPerWork = 3;
    rest_.start(int(clock.elapsed()) * restPerWork);
}

} // namespace volery
