#pragma once

#include "widgets/scene/depiction.h"
#include "widgets/viewport/backdrop_loader.h"

#include <QObject>
#include <QThreadPool>

namespace volery {

/// Depicts subjects on a thread of its own, so that the window stays quick however large the flock
/// or its field. One that is still waiting when another comes is passed over.
class Studio : public QObject {
    Q_OBJECT

public:
    Studio();

    /// The subject's background picture is added here, as soon as it has been read.
    void depict(Subject subject);

    /// For a scenario that has just been opened, whose warnings are news again.
    void forget() { backdrops_.forgetFailure(); }

    /// The newest. Null until the first is finished.
    const std::shared_ptr<const Depiction>& depiction() const { return depiction_; }
    bool isBusy() const { return busy_ || backdrops_.isBusy(); }

signals:
    void finished();
    void warned(const QString& text);
    void failed(const QString& text);

private:
    void beginNext();
    void receive(const std::shared_ptr<const Depiction>& depiction);

    BackdropLoader backdrops_;
    Subject newest_;
    bool isWaiting_ = false; ///< Whether the newest has yet to be begun.
    std::shared_ptr<const Depiction> depiction_;
    bool busy_ = false;
    std::unique_ptr<Depictor> depictor_ = std::make_unique<Depictor>();
    QThreadPool thread_; ///< Last, so that its work ends before the rest goes.
};

} // namespace volery
