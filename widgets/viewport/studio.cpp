#include "widgets/viewport/studio.h"

namespace volery {

Studio::Studio()
{
    thread_.setMaxThreadCount(1);
}

void Studio::depict(Subject subject)
{
    waiting_ = std::move(subject);
    if (!busy_)
        beginNext();
}

void Studio::beginNext()
{
    busy_ = waiting_.has_value();
    if (!busy_)
        return;
    thread_.start([this, subject = *std::exchange(waiting_, std::nullopt)] {
        std::shared_ptr<const Depiction> depiction;
        try {
            depiction = std::make_shared<const Depiction>(depictor_->depict(subject));
        } catch (const std::bad_alloc&) {
            depictor_ = std::make_unique<Depictor>(); // The old one stopped halfway.
        }
        QMetaObject::invokeMethod(this, [this, depiction] { receive(depiction); });
    });
}

void Studio::receive(const std::shared_ptr<const Depiction>& depiction)
{
    beginNext();
    if (!depiction) {
        emit failed(tr("There is not enough memory to draw the run in this way."));
        return;
    }
    depiction_ = depiction;
    emit finished();
}

} // namespace volery
