#pragma once

#include "widgets/scene/depiction.h"

#include <QObject>
#include <QThreadPool>

namespace volery {

/// Depicts subjects on a thread of its own, so that the window stays quick however large the flock
/// or its field. One that is still waiting when another comes is passed over.
class Studio : public QObject {
    Q_OBJECT

public:
    Studio();

    void depict(Subject subject);

    /// The newest. Null until the first is finished.
    const std::shared_ptr<const Depiction>& depiction() const { return depiction_; }
    bool isBusy() const { return busy_; }

signals:
    void finished();
    void failed(const QString& text);

private:
    void beginNext();
    void receive(const std::shared_ptr<const Depiction>& depiction);

    std::optional<Subject> waiting_;
    std::shared_ptr<const Depiction> depiction_;
    bool busy_ = false;
    std::unique_ptr<Depictor> depictor_ = std::make_unique<Depictor>();
    QThreadPool thread_; ///< Last, so that its work ends before the rest goes.
};

} // namespace volery
