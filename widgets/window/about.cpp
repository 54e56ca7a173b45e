#include "widgets/window/about.h"

#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/version.h"
#include "widgets/controls/icons.h"

#include <QMessageBox>

#include <fmt/core.h>

namespace volery {

void showAbout(const Catalogue& catalogue, QWidget& window)
{
    std::string behaviours;
    for (const BehaviourSchema& behaviour : catalogue.schemas())
        behaviours += (behaviours.empty() ? "" : ", ") + behaviour.name;
    std::string text
        = fmt::format("Volery {}\n"
                      "A workbench for research on flocking and collective behaviour.\n"
                      "Free software under the GNU GPL, version 3 or later.\n\n"
                      "Engine revision: {}\nInstruction set: {}\nBehaviours: {}",
                      programVersion(), engineRevision, nameOf(catalogue.instructionSet()),
                      behaviours.empty() ? "none" : behaviours);
    if (!catalogue.failures().empty())
        text += "\n\nPlugins that did not load:";
    for (const Catalogue::Failure& failure : catalogue.failures())
        text += fmt::format("\n{}: {}", failure.file.string(), failure.reason);

    auto* box = new QMessageBox(QMessageBox::NoIcon, QObject::tr("About Volery"),
                                QString::fromStdString(text), QMessageBox::Close, &window);
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setIconPixmap(programIcon().pixmap(64));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace volery
