#include "widgets/viewport/studio.h"

namespace volery {

Studio::Studio()
{
    thread_.setMaxThreadCount(1);
    connect(&backdrops_, &BackdropLoader::loaded, this, [this] { depict(newest_); });
    connect(&backdrops_, &BackdropLoader::warned, this, &Studio::warned);
}

void Studio::depict(Subject subject)
{
    newest_ = std::move(subject);
    newest_.backdrop = backdrops_.backdropOf(newest_.state->scenario);
    isWaiting_ = true;
    if (!busy_)
        beginNext();
}

void Studio::beginNext()
{
    busy_ = std::exchange(isWaiting_, false);
    if (!busy_)
        return;
    thread_.start([this, subject = newest_] {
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
