#pragma once

#include "volery/scenario/value.h"

#include <QString>

#include <cstdint>
#include <optional>

class QLineEdit;

namespace volery {

// The fields of the Experiment form. A reader throws InputError in the field's own name.

QLineEdit* formField(const QString& name, const QString& tip, const QString& whenEmpty = {});

double numberIn(const QLineEdit& field);

/// Nothing if it is empty.
std::optional<std::int64_t> wholeNumberIn(const QLineEdit& field, std::int64_t least);

/// Values between commas, as in a sweep's file, except that plain words need no quotes.
Value::List listIn(const QLineEdit& field);
QString listText(const Value::List& values);

} // namespace volery
