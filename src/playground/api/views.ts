import { z } from "zod";
import { homeTab, modal } from "../block-kit.js";
import { showModal, wireView } from "../modals.js";
import { Refusal } from "../refusal.js";
import { type Method, method } from "./method.js";

const TRIGGER_LIFE_MS = 3000;

const openSchema = z.object({ trigger_id: z.string(), view: modal });
const updateSchema = z.object({ view_id: z.string(), hash: z.string().optional(), view: modal });

export const viewMethods: Record<string, Method> = {
  "views.open": method(null, openSchema, (workspace, { trigger_id, view }) => {
    const trigger = workspace.triggers.get(trigger_id);
    if (!trigger) throw new Refusal("invalid_trigger_id");
    if (trigger.used) throw new Refusal("exchanged_trigger_id");
    if (workspace.now - trigger.issuedAt >= TRIGGER_LIFE_MS) throw new Refusal("expired_trigger_id");
    const shown = showModal(workspace, view, { id: workspace.lastingId("V"), user: trigger.user });
    trigger.used = true;
    return { view: wireView(shown) };
  }),

  "views.publish": method(null, z.object({ user_id: z.string(), view: homeTab }), (workspace, { user_id, view }) => {
    workspace.homeTabs.set(user_id, view);
    workspace.changes.notify();
    return { view };
  }),

  "views.update": method(null, updateSchema, (workspace, { view_id, hash, view }) => {
    const open = [...workspace.views.values()].find(({ id }) => id === view_id);
    if (!open) throw new Refusal("not_found");
    if (hash && hash !== open.hash) throw new Refusal("hash_conflict");
    return { view: wireView(showModal(workspace, view, open)) };
  }),
};
