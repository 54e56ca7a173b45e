#pragma once

#include "widgets/editor/pieces.h"

#include <QTimer>

namespace volery {

class Document;

/// One drag of the selection. The run follows it as closely as it can without falling behind, and
/// the history gets one step.
class Reshaping {
public:
    /// Begins a drag of the selected items. Destroying it before `finish` cancels the drag.
    Reshaping(Document& document, const QString& text);
    Reshaping(const Reshaping&) = delete;
    Reshaping& operator=(const Reshaping&) = delete;
    ~Reshaping();

    const Pieces& original() const { return original_; }
    const Pieces& proposed() const { return proposed_; }

    /// False while a polygon crosses itself, say. The run then keeps the last valid shapes.
    bool isSound() const { return isSound_; }

    void propose(Pieces pieces);

    /// Makes the last proposal, repaired if need be. If that is refused, all goes back as it was.
    void finish();

private:
    void passOn();

    Document& document_;
    Pieces original_;
    Pieces proposed_;
    bool isSound_ = true;
    bool isPassedOn_ = true;
    bool isRefused_ = false;
    bool isFinished_ = false;
    QTimer rest_; ///< Runs while it is too soon for another edit.
};

} // namespace volery
