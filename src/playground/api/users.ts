import { z } from "zod";
import { BOT_USER, namesOf, teamOf } from "../identity.js";
import { Refusal } from "../refusal.js";
import { type Method, method } from "./method.js";

export const userMethods: Record<string, Method> = {
  "users.info": method("users:read", z.object({ user: z.string() }), ({ admins }, { user: id }) => {
    if (!/^U[A-Z0-9]+$/.test(id)) throw new Refusal("user_not_found");
    const { name, real_name } = namesOf(id);
    // Many people leave their display name empty.
    const profile = { real_name, display_name: "" };
    return {
      user: { id, team_id: teamOf(id), name, real_name, profile, is_bot: id === BOT_USER, is_admin: admins.has(id) },
    };
  }),
};
