#include "volery/base/progress.h"

#include <utility>

namespace volery {
namespace {

thread_local ProgressObserver* newestObserver = nullptr;

} // namespace

ProgressObserver::ProgressObserver(std::stop_token stop, Listener listener)
    : stop_(std::move(stop))
    , listener_(std::move(listener))
    , hidden_(std::exchange(newestObserver, this))
{
}

ProgressObserver::~ProgressObserver()
{
    newestObserver = hidden_;
}

void reportProgress(std::string_view task, double share)
{
    if (!newestObserver)
        return;
    if (newestObserver->stop_.stop_requested())
        throw WorkInterrupted();
    const ProgressObserver* hearer = newestObserver;
    while (hearer != nullptr && !hearer->listener_)
        hearer = hearer->hidden_;
    if (hearer != nullptr)
        hearer->listener_(task, share);
}

} // namespace volery
