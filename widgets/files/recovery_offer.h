#pragma once

#include "volery/session/opened_file.h"
#include "widgets/files/recovery_file.h"

class QWidget;

namespace volery {

struct Recovered {
    std::unique_ptr<RecoveryFile> file;
    OpenedFile opened;
};

/// Asks about each abandoned recovery file in turn, until the user takes one. None is deleted
/// unless the user says so.
std::optional<Recovered> offerAbandonedWork(const Schemas& schemas, QWidget& window);

} // namespace volery
