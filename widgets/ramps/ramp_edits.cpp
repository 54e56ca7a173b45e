#include "widgets/ramps/ramp_edits.h"

#include "volery/scenario/editing.h"
#include "volery/scenario/paths.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/panels/rampable.h"

#include <QRegularExpression>

namespace volery {

namespace {

/// Setting a value ends its ramp, whether the set-up has that ramp, the run, or both.
Assignment stayingPut(const Document& document, const std::string& path)
{
    return {path, valueAt(document.inForce(), document.schemas(), path)};
}

Edits editsFor(const Document& document, Ramp ramp)
{
    const Ramp* planned = rampOn(document.setUpHere(), ramp.path);
    const Ramp* running = rampOn(document.inForce(), ramp.path);
    Edits edits;
    if (planned && running && planned->id == running->id)
        edits.emplace_back(RemoveItems{{{ItemKind::Ramp, planned->id}}});
    else if (planned || running)
        edits.emplace_back(SetValues{{stayingPut(document, ramp.path)}});
    edits.emplace_back(InsertItems{{std::move(ramp)}});
    return edits;
}

} // namespace

QString faultOfRamp(const Document& document, Ramp ramp)
{
    // The real id is taken only when the ramp is added.
    ramp.id = 999'999;
    try {
        const Edits edits = editsFor(document, std::move(ramp));
        for (Scenario trial : {document.inForce(), document.setUpHere()}) {
            for (const Edit& edit : edits)
                applyEdit(trial, document.schemas(), edit);
            validate(trial, document.schemas());
        }
        return {};
    } catch (const InputError& error) {
        static const QRegularExpression ownPath(R"(^ramp\.999999[\w.]*: )");
        const QString reason = QString(error.what()).remove(ownPath);
        if (reason.contains("ramp.999999"))
            return QObject::tr("One of the scenario's events ramps this number too.");
        return reason.startsWith("at step") || reason.startsWith("steps") ? withCapital(reason)
                                                                          : reason;
    }
}

bool putRamp(Document& document, Ramp ramp, const QString& caption)
{
    ramp.id = document.newId(ItemKind::Ramp);
    return document.edit(editsFor(document, std::move(ramp)),
                         QObject::tr("Ramp %1").arg(inTitleCase(caption)));
}

void removeRamps(Document& document, const std::vector<std::string>& paths)
{
    SetValues edit;
    for (const std::string& path : paths)
        edit.assignments.push_back(stayingPut(document, path));
    document.edit(edit,
                  paths.size() == 1 ? QObject::tr("Remove Ramp") : QObject::tr("Remove Ramps"));
}

} // namespace volery
