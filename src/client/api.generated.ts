// Generated from openapi.yaml by `npm run generate`.
export interface NoAdditions { command: never; query: never; answer: never; event: never; thing: never; creature: unknown; writable: unknown; settings: unknown; reports: unknown; fieldName: string; thingName: string; eventName: string; reportName: string; layerName: string; }
export type Additions = Record<keyof NoAdditions, unknown>;
export interface paths<X extends Additions = NoAdditions> {
    "/v1/worlds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the worlds */
        get: operations<X>["listWorlds"];
        put?: never;
        /** Create a world under a new id */
        post: operations<X>["createWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a world */
        get: operations<X>["getWorld"];
        /** Create or replace the world of this id */
        put: operations<X>["putWorld"];
        post?: never;
        /** Delete a world and its history */
        delete: operations<X>["deleteWorld"];
        options?: never;
        head?: never;
        /** Run or pause a world, or set its speed */
        patch: operations<X>["controlWorld"];
        trace?: never;
    };
    "/v1/worlds/{id}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start a world again
         * @description As if it were newly created from its present scenario: paused, at tick 0 and without history.
         */
        post: operations<X>["resetWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/scenario": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a world's scenario */
        get: operations<X>["getScenario"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change the plugins, settings, species, personalities or terrain of a live world
         * @description State carries over by name, and the epoch rises. A refused change leaves the world as it was.
         */
        patch: operations<X>["changeScenario"];
        trace?: never;
    };
    "/v1/worlds/{id}/step": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Act, advance and look, in one call
         * @description The world must be paused. With `observe`, the reply has its creatures and things.
         */
        post: operations<X>["stepWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/step": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Step many worlds in one call
         * @description A world that refuses its part gets an `error`, and the others are stepped all the same.
         */
        post: operations<X>["stepWorlds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send commands
         * @description They apply between two ticks. A malformed command refuses the batch, and then none is applied.
         */
        post: operations<X>["sendCommands"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/creatures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List creatures */
        get: operations<X>["listCreatures"];
        put?: never;
        /**
         * Add creatures
         * @description The same as the command `world.spawn`.
         */
        post: operations<X>["spawnCreatures"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/creatures/{creature}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a creature */
        get: operations<X>["getCreature"];
        put?: never;
        post?: never;
        /**
         * Remove a creature
         * @description The same as the command `world.remove`.
         */
        delete: operations<X>["removeCreature"];
        options?: never;
        head?: never;
        /**
         * Set writable fields of a creature
         * @description The same as the command `world.update`.
         */
        patch: operations<X>["updateCreature"];
        trace?: never;
    };
    "/v1/worlds/{id}/things": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List things
         * @description The filters that narrow things are `things`, `area`, and `follow` with `radius`.
         */
        get: operations<X>["listThings"];
        put?: never;
        /**
         * Add things
         * @description The same as the command `world.addThings`.
         */
        post: operations<X>["addThings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/things/{thing}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a thing */
        get: operations<X>["getThing"];
        put?: never;
        post?: never;
        /**
         * Remove a thing
         * @description The same as the command `world.removeThing`.
         */
        delete: operations<X>["removeThing"];
        options?: never;
        head?: never;
        /**
         * Move a thing, or set its writable fields
         * @description The same as the command `world.updateThing`.
         */
        patch: operations<X>["updateThing"];
        trace?: never;
    };
    "/v1/worlds/{id}/query": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask plugins questions
         * @description All are answered at one tick, and none changes the world. The view token may ask.
         */
        post: operations<X>["queryWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/layers/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the values of a layer */
        get: operations<X>["getLayer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List recent events */
        get: operations<X>["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get aggregates, and the time that each plugin takes */
        get: operations<X>["getStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/hash": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the hash of all state */
        get: operations<X>["getHash"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/snapshot": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Save the present state */
        get: operations<X>["getSnapshot"];
        /** Create or replace a world from a snapshot */
        put: operations<X>["restoreSnapshot"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/recording": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Save the kept history */
        get: operations<X>["getRecording"];
        /**
         * Create or replace a world from a recording
         * @description The world stands at the first tick. Running or stepping it plays the recording.
         */
        put: operations<X>["openRecording"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Copy a world, now or at an earlier tick, with changes to its scenario */
        post: operations<X>["forkWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/rewind": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Go back to an earlier tick
         * @description What came after is discarded. The earliest tick is `oldestTick`.
         */
        post: operations<X>["rewindWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the players
         * @description It needs the full token.
         */
        get: operations<X>["listPlayers"];
        put?: never;
        /**
         * Add a player
         * @description The server must have a token. By default a player may do nothing, and sees 25 units far.
         */
        post: operations<X>["addPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/players/{player}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove a player */
        delete: operations<X>["removePlayer"];
        options?: never;
        head?: never;
        /**
         * Change what a player may do and see
         * @description Its open sockets follow at once.
         */
        patch: operations<X>["changePlayer"];
        trace?: never;
    };
    "/v1/server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Version, limits and access */
        get: operations<X>["getServer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/plugins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the plugins */
        get: operations<X>["listPlugins"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/scenarios": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the built-in scenarios */
        get: operations<X>["listScenarios"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the server answers
         * @description Needs no token.
         */
        get: operations<X>["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components<X extends Additions = NoAdditions> {
    schemas: {
        /** @description A number's range and mean, a flag's count and share, or a choice's count of each label. */
        Aggregate: {
            min: number;
            max: number;
            mean: number;
        } | {
            /** Format: int64 */
            count: number;
            mean: number;
        } | {
            counts: {
                [key: string]: number;
            };
        };
        BatchEntry: {
            id: string;
            /** @description Resets the world first. */
            reset?: boolean | components<X>["schemas"]["ResetRequest"];
            /** @description Carried out in order, before the first tick. */
            commands?: (components<X>["schemas"]["Command"] | X["command"])[];
            /**
             * Format: int64
             * @description 1 if not given. 0 acts and looks without advancing.
             */
            ticks?: number;
            observe?: components<X>["schemas"]["Observe"];
            /**
             * Format: int64
             * @description If the world is at another tick, the step is refused with tick_mismatch.
             */
            expectTick?: number;
            /**
             * Format: int64
             * @description If the world is in another epoch, the step is refused with epoch_mismatch.
             */
            expectEpoch?: number;
            /** @description A repeat gets the first reply again. */
            requestId?: string;
        };
        BatchReply: {
            worlds: components<X>["schemas"]["StepOutcome"][];
        };
        BatchRequest: {
            worlds: components<X>["schemas"]["BatchEntry"][];
        };
        /** @description A door or a fence that commands can add, open, move and remove: a line from (x, z) to (toX, toZ). */
        CollisionBarrierThing: {
            /** Format: int64 */
            id: number;
            x: number;
            z: number;
            /** @description Its other end. */
            toX?: number;
            /** @description Its other end. */
            toZ?: number;
            /** @description An open barrier stops nothing. */
            open?: boolean;
            /** @description In units. */
            thickness?: number;
            /** @description In units. */
            height?: number;
            /** @constant */
            type: "collision.barrier";
        };
        /**
         * @description The first wall, tree, rock or closed barrier whose top is above a line.
         * @example {
         *       "type": "collision.raycast",
         *       "from": {
         *         "x": 0,
         *         "z": 0
         *       },
         *       "to": {
         *         "x": 20,
         *         "z": 30
         *       }
         *     }
         */
        CollisionRaycastQuery: {
            /** @constant */
            type: "collision.raycast";
            from: {
                x: number;
                z: number;
            };
            to: {
                x: number;
                z: number;
            };
            /** @description The height of the line at its start. 0 if not given. */
            fromHeight?: number;
            /** @description The same as fromHeight if not given. */
            toHeight?: number;
            /** @description Sweeps a walking body of this radius instead, which water stops too, and all at any height. */
            radius?: number;
        };
        CollisionRaycastResult: {
            hit: boolean;
            /** @enum {unknown} */
            kind?: "wall" | "water" | "pond" | "tree" | "rock" | "barrier";
            /** @description How far the line gets. */
            distance: number;
            x: number;
            z: number;
            /** @description The unit vector out of what it hit. */
            normalX?: number;
            normalZ?: number;
            /** @constant */
            ok: true;
        };
        /**
         * @description Puts a creature on the free ground nearest to a point, whatever lies between.
         * @example {
         *       "type": "collision.teleport",
         *       "creature": 1,
         *       "x": 20,
         *       "z": 30
         *     }
         */
        CollisionTeleportCommand: {
            /** @constant */
            type: "collision.teleport";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            x: number;
            z: number;
        };
        /** @description With layout=columns: a list for each dotted name. */
        Columns: {
            [key: string]: unknown[];
        };
        /**
         * @description Has a creature chase and fight another, whatever their species and personalities.
         * @example {
         *       "type": "combat.attack",
         *       "creature": 1,
         *       "opponent": 2
         *     }
         */
        CombatAttackCommand: {
            /** @constant */
            type: "combat.attack";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            opponent: number;
        };
        CombatAvoidedEvent: {
            /** @constant */
            type: "combat.avoided";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            opponent: number;
        };
        CombatBrokeEvent: {
            /** @constant */
            type: "combat.broke";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            item: "blade" | "shield";
        };
        CombatEndedEvent: {
            /** @constant */
            type: "combat.ended";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            opponent: number;
            /**
             * @description With fled and killed, the creature has won and the opponent has lost.
             * @enum {string}
             */
            outcome: "fled" | "killed" | "draw" | "interrupted";
        };
        CombatGaveUpEvent: {
            /** @constant */
            type: "combat.gaveUp";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            opponent: number;
        };
        CombatHitEvent: {
            /** @constant */
            type: "combat.hit";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            opponent: number;
            /** @description The HP that the opponent lost. */
            damage: number;
        };
        CombatStartedEvent: {
            /** @constant */
            type: "combat.started";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            opponent: number;
            /** @description The opponent was attacked in its sleep. */
            asleep: boolean;
        };
        /**
         * @description Ends its chase, or has it give up its fight and flee.
         * @example {
         *       "type": "combat.stop",
         *       "creature": 1
         *     }
         */
        CombatStopCommand: {
            /** @constant */
            type: "combat.stop";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /** @description A world takes the commands of the core and of its plugins. */
        Command: components<X>["schemas"]["WorldSpawnCommand"] | components<X>["schemas"]["WorldUpdateCommand"] | components<X>["schemas"]["WorldRemoveCommand"] | components<X>["schemas"]["WorldAddThingsCommand"] | components<X>["schemas"]["WorldUpdateThingCommand"] | components<X>["schemas"]["WorldRemoveThingCommand"] | components<X>["schemas"]["MovementGoToCommand"] | components<X>["schemas"]["MovementDriveCommand"] | components<X>["schemas"]["MovementReleaseCommand"] | components<X>["schemas"]["MovementLeadCommand"] | components<X>["schemas"]["MovementGiveUpCommand"] | components<X>["schemas"]["MovementStartActivityCommand"] | components<X>["schemas"]["MovementEndActivityCommand"] | components<X>["schemas"]["FleeScareCommand"] | components<X>["schemas"]["FleeAlarmCommand"] | components<X>["schemas"]["SleepStartCommand"] | components<X>["schemas"]["SleepInterruptCommand"] | components<X>["schemas"]["StanceKeyCommand"] | components<X>["schemas"]["HungerEatCommand"] | components<X>["schemas"]["HungerStopCommand"] | components<X>["schemas"]["HungerPlantCommand"] | components<X>["schemas"]["GatheringStartCommand"] | components<X>["schemas"]["GatheringStopCommand"] | components<X>["schemas"]["CraftingStartCommand"] | components<X>["schemas"]["CraftingDrinkCommand"] | components<X>["schemas"]["CraftingStopCommand"] | components<X>["schemas"]["CombatAttackCommand"] | components<X>["schemas"]["CombatStopCommand"] | components<X>["schemas"]["CollisionTeleportCommand"] | components<X>["schemas"]["SteeringPursueCommand"] | components<X>["schemas"]["SteeringEvadeCommand"] | components<X>["schemas"]["SteeringFollowCommand"] | components<X>["schemas"]["SteeringInterposeCommand"] | components<X>["schemas"]["SteeringPatrolCommand"] | components<X>["schemas"]["SteeringFlockCommand"] | components<X>["schemas"]["SteeringStopCommand"];
        /** @description A command that the rules turn down changes nothing. */
        CommandResult: {
            ids?: number[];
            /** @description It is busy, and will obey once it is free. */
            deferred?: boolean;
            /** @constant */
            ok: true;
        } | {
            /** @constant */
            ok: false;
            code: string;
            message: string;
        };
        CommandType: {
            type: string;
            description?: string;
            example?: {
                [key: string]: unknown;
            };
            schema: components<X>["schemas"]["JsonSchema"];
        };
        CommandsReply: {
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            results: components<X>["schemas"]["CommandResult"][];
        };
        CommandsRequest: {
            commands: (components<X>["schemas"]["Command"] | X["command"])[];
        };
        ControlRequest: {
            /** @enum {string} */
            status?: "paused" | "running";
            /** @description Simulated seconds in a real one. */
            speed?: number;
        };
        CraftingCancelledEvent: {
            /** @constant */
            type: "crafting.cancelled";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            item: "blade" | "shield" | "potion";
            /** @description The energy it got back. */
            energy: number;
        };
        CraftingDrankEvent: {
            /** @constant */
            type: "crafting.drank";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @description The HP it regained. */
            hp: number;
        };
        /**
         * @description Has a creature drink one of its potions, hurt or not.
         * @example {
         *       "type": "crafting.drink",
         *       "creature": 1
         *     }
         */
        CraftingDrinkCommand: {
            /** @constant */
            type: "crafting.drink";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        CraftingFinishedEvent: {
            /** @constant */
            type: "crafting.finished";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            item: "blade" | "shield" | "potion";
        };
        /**
         * @description Has a creature pay for an item and make it.
         * @example {
         *       "type": "crafting.start",
         *       "creature": 1,
         *       "item": "blade"
         *     }
         */
        CraftingStartCommand: {
            /** @constant */
            type: "crafting.start";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            item: "blade" | "shield" | "potion";
        };
        CraftingStartedEvent: {
            /** @constant */
            type: "crafting.started";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            item: "blade" | "shield" | "potion";
        };
        /**
         * @description Ends its crafting, with the usual refund, or its drinking.
         * @example {
         *       "type": "crafting.stop",
         *       "creature": 1
         *     }
         */
        CraftingStopCommand: {
            /** @constant */
            type: "crafting.stop";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /** @description It has the fields of its world's plugins, or those asked for. */
        Creature: {
            /** Format: int64 */
            id: number;
            /**
             * @example embrix
             * @example aqualis
             * @example verdox
             * @example voltik
             * @example shadeyn
             * @example glacira
             */
            species?: string;
            /**
             * @example bold
             * @example timid
             * @example curious
             * @example lazy
             * @example fierce
             * @example gentle
             * @example sneaky
             * @example loyal
             */
            personality?: string;
            x?: number;
            z?: number;
            /** @description 0 points along +Z, and it grows toward +X. In rad. */
            heading?: number;
            hp?: number;
            movement?: {
                /** @description Its speed along its heading. In units/s. */
                speed?: number;
                /** @description It has a target, and is making for it. */
                moving?: boolean;
                /** @description It follows orders, and does not wander. */
                controlled?: boolean;
                /**
                 * @description What it is busy with.
                 * @example none
                 * @example eating
                 * @example gathering
                 * @example crafting
                 * @example drinkingPotion
                 * @example fighting
                 * @example seekingFood
                 * @example seekingResource
                 * @example fleeing
                 * @example sleeping
                 * @example chasing
                 */
                activity?: string;
                /** @description Where it is going, or last went. */
                targetX?: number;
                /** @description Where it is going, or last went. */
                targetZ?: number;
            };
            flee?: {
                /** @description It has been scared, and has not calmed down yet. */
                scared?: boolean;
                /** @description It is running from the threat. */
                sprinting?: boolean;
            };
            energy?: {
                /** @description The energy it has left. */
                level?: number;
            };
            sleep?: {
                /** @description It sleeps. */
                asleep?: boolean;
                /** @description It cannot defend itself. */
                vulnerable?: boolean;
                /** @description Its last sleep was cut short. */
                combatInterrupted?: boolean;
                /** @description How long it will sleep on. In s. */
                remaining?: number;
            };
            stance?: {
                /**
                 * @description The stance it returns to. Taps change it.
                 * @example standing
                 * @example crouching
                 * @example prone
                 */
                base?: string;
                /**
                 * @description The lowest of its base, its held keys and what fits where it is.
                 * @example standing
                 * @example crouching
                 * @example prone
                 */
                current?: string;
                /** @description The crouch key is down. */
                crouchHeld?: boolean;
                /** @description The prone key is down. */
                proneHeld?: boolean;
                /** @description How far it has gone from standing to crouching. */
                crouchFraction?: number;
                /** @description How far it has gone from there to prone. */
                proneFraction?: number;
                /** @description Blended by the two fractions. In units. */
                eyeHeight?: number;
            };
            hunger?: {
                /** @description How hungry it is. At 100 it starves. */
                level?: number;
                /** @description It is losing HP for lack of food. */
                starving?: boolean;
                /**
                 * @description What it is doing about its hunger.
                 * @example none
                 * @example seekingFood
                 * @example eating
                 */
                task?: string;
                /**
                 * Format: int64
                 * @description The food that it is walking to, or eating.
                 */
                food?: number | null;
                /** @description How long its task lasts at most. In s. */
                remaining?: number;
            };
            gathering?: {
                /**
                 * Format: int64
                 * @description The wood that it carries.
                 */
                wood?: number;
                /**
                 * Format: int64
                 * @description The stone that it carries.
                 */
                stone?: number;
                /**
                 * Format: int64
                 * @description The herbs that it carries.
                 */
                herbs?: number;
                /**
                 * @description Its part of a trip for material.
                 * @example none
                 * @example seekingResource
                 * @example gathering
                 */
                task?: string;
                /**
                 * @description What the trip is for.
                 * @example none
                 * @example wood
                 * @example stone
                 * @example herbs
                 */
                material?: string;
                /** @description How long its task lasts at most. In s. */
                remaining?: number;
            };
            crafting?: {
                /**
                 * Format: int64
                 * @description The blades that it has.
                 */
                blades?: number;
                /**
                 * Format: int64
                 * @description The shields that it has.
                 */
                shields?: number;
                /**
                 * Format: int64
                 * @description The potions that it has.
                 */
                potions?: number;
                /**
                 * @description Whether it is crafting or drinking.
                 * @example none
                 * @example crafting
                 * @example drinkingPotion
                 */
                task?: string;
                /**
                 * @description What it is making.
                 * @example none
                 * @example blade
                 * @example shield
                 * @example potion
                 */
                item?: string;
                /** @description How long its task lasts at most. In s. */
                remaining?: number;
            };
            combat?: {
                /**
                 * @description Whether it is chasing or fighting.
                 * @example none
                 * @example chasing
                 * @example fighting
                 */
                task?: string;
                /**
                 * Format: int64
                 * @description The creature that it is chasing or fighting.
                 */
                opponent?: number | null;
                /**
                 * Format: int64
                 * @description The fights that it has won.
                 */
                wins?: number;
                /** @description How long its task lasts at most. In s. */
                remaining?: number;
            };
            perception?: {
                /** @description It keeps a memory, and tells whom it spots and loses. */
                watching?: boolean;
                /** @description Those that it has seen of late, in id order. */
                memory?: {
                    /**
                     * Format: int64
                     * @description Of the other creature.
                     */
                    id: number;
                    /** @description It is in sight now. */
                    visible: boolean;
                    x: number;
                    z: number;
                    /**
                     * Format: int64
                     * @description When it was last seen, at x and z.
                     */
                    tick: number;
                }[];
            };
            steering?: {
                /**
                 * @description What it has been told to do.
                 * @example none
                 * @example pursue
                 * @example evade
                 * @example follow
                 * @example interpose
                 * @example patrol
                 * @example flock
                 */
                order?: string;
                /**
                 * Format: int64
                 * @description Whom it pursues, evades or follows, or the first that it stands between.
                 */
                target?: number | null;
                /**
                 * Format: int64
                 * @description The second that it stands between.
                 */
                second?: number | null;
                /**
                 * Format: int64
                 * @description The place in that route of the point that it makes for.
                 */
                waypoint?: number;
                /** @description The route of its patrol. */
                points?: {
                    x: number;
                    z: number;
                }[];
            };
        };
        CreaturePage: {
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description How many pass the filters, on all pages.
             */
            total: number;
            creatures: (components<X>["schemas"]["Creature"] & X["creature"])[] | components<X>["schemas"]["Columns"];
        };
        /** @description The writable fields. */
        CreatureUpdate: {
            x?: number;
            z?: number;
            /** @description Radians from +Z toward +X. */
            heading?: number;
            /** @description At most the species' maxHp. */
            hp?: number;
            energy?: {
                /** @description The energy it has left. */
                level?: number;
            };
            stance?: {
                /**
                 * @description The stance it returns to. Taps change it.
                 * @enum {string}
                 */
                base?: "standing" | "crouching" | "prone";
            };
            hunger?: {
                /** @description How hungry it is. At 100 it starves. */
                level?: number;
            };
            gathering?: {
                /**
                 * Format: int64
                 * @description The wood that it carries.
                 */
                wood?: number;
                /**
                 * Format: int64
                 * @description The stone that it carries.
                 */
                stone?: number;
                /**
                 * Format: int64
                 * @description The herbs that it carries.
                 */
                herbs?: number;
            };
            crafting?: {
                /**
                 * Format: int64
                 * @description The blades that it has.
                 */
                blades?: number;
                /**
                 * Format: int64
                 * @description The shields that it has.
                 */
                shields?: number;
                /**
                 * Format: int64
                 * @description The potions that it has.
                 */
                potions?: number;
            };
            perception?: {
                /** @description It keeps a memory, and tells whom it spots and loses. */
                watching?: boolean;
            };
        };
        /** @description Later releases may add types. Pass over those that you do not know. */
        Event: components<X>["schemas"]["WorldSpawnedEvent"] | components<X>["schemas"]["WorldRemovedEvent"] | components<X>["schemas"]["WorldPluginsChangedEvent"] | components<X>["schemas"]["WorldThingAddedEvent"] | components<X>["schemas"]["WorldThingUpdatedEvent"] | components<X>["schemas"]["WorldThingRemovedEvent"] | components<X>["schemas"]["WorldStoppedEvent"] | components<X>["schemas"]["MovementArrivedEvent"] | components<X>["schemas"]["MovementStuckEvent"] | components<X>["schemas"]["MovementGaveUpEvent"] | components<X>["schemas"]["MovementActivityChangedEvent"] | components<X>["schemas"]["FleeScaredEvent"] | components<X>["schemas"]["FleeCalmedEvent"] | components<X>["schemas"]["SleepStartedEvent"] | components<X>["schemas"]["SleepEndedEvent"] | components<X>["schemas"]["SleepInterruptedEvent"] | components<X>["schemas"]["StanceChangedEvent"] | components<X>["schemas"]["StanceBlockedEvent"] | components<X>["schemas"]["HungerAteEvent"] | components<X>["schemas"]["HungerGaveUpEvent"] | components<X>["schemas"]["HungerStarvingEvent"] | components<X>["schemas"]["GatheringGatheredEvent"] | components<X>["schemas"]["GatheringGaveUpEvent"] | components<X>["schemas"]["CraftingStartedEvent"] | components<X>["schemas"]["CraftingFinishedEvent"] | components<X>["schemas"]["CraftingCancelledEvent"] | components<X>["schemas"]["CraftingDrankEvent"] | components<X>["schemas"]["CombatAvoidedEvent"] | components<X>["schemas"]["CombatGaveUpEvent"] | components<X>["schemas"]["CombatStartedEvent"] | components<X>["schemas"]["CombatHitEvent"] | components<X>["schemas"]["CombatBrokeEvent"] | components<X>["schemas"]["CombatEndedEvent"] | components<X>["schemas"]["PerceptionSpottedEvent"] | components<X>["schemas"]["PerceptionLostEvent"] | components<X>["schemas"]["SteeringReachedEvent"] | components<X>["schemas"]["SteeringWaypointEvent"] | components<X>["schemas"]["SteeringLostTargetEvent"];
        EventPage: {
            events: (components<X>["schemas"]["Event"] | X["event"])[];
            /**
             * Format: int64
             * @description How many events were due before these, but are no longer kept.
             */
            missed: number;
            /**
             * Format: int64
             * @description The `after` of the next call.
             */
            seq: number;
        };
        EventType: {
            type: string;
            schema: components<X>["schemas"]["JsonSchema"];
        };
        /** @description An error of one world. */
        Fault: {
            /** @description Stable, for programs to branch on. */
            code: string;
            /** @description For people: the cause and the fix. */
            message: string;
            /** @description The way to the value at fault, in the request. */
            path?: (string | number)[];
            plugin?: string;
            hook?: string;
            /** Format: int64 */
            tick?: number;
        };
        Field: {
            /** @example energy.level */
            name: string;
            /** @enum {string} */
            type: "number" | "integer" | "flag" | "choice" | "creature" | "thing";
            writable: boolean;
            description?: string;
            labels?: string[];
            min?: number;
            max?: number;
            unit?: string;
            /** @description Binary streams round to multiples of this. */
            precision?: number;
            /** @description Its min and max are the same direction. */
            wraps?: boolean;
        };
        /**
         * @description Scares every creature within a radius of x, z.
         * @example {
         *       "type": "flee.alarm",
         *       "x": 0,
         *       "z": 0,
         *       "radius": 30
         *     }
         */
        FleeAlarmCommand: {
            /** @constant */
            type: "flee.alarm";
            x: number;
            z: number;
            /** @description How long it sprints. By default, the setting of this name. */
            sprintSeconds?: number;
            /** @description How long it stays scared. By default, the setting of this name. */
            scaredSeconds?: number;
            /** @description How far it keeps from the threat while scared. By default, the setting of this name. */
            minDistance?: number;
            radius: number;
        };
        FleeCalmedEvent: {
            /** @constant */
            type: "flee.calmed";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Scares a creature away from a threat at x, z.
         * @example {
         *       "type": "flee.scare",
         *       "creature": 1,
         *       "x": -1,
         *       "z": 0
         *     }
         */
        FleeScareCommand: {
            /** @constant */
            type: "flee.scare";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            x: number;
            z: number;
            /** @description How long it sprints. By default, the setting of this name. */
            sprintSeconds?: number;
            /** @description How long it stays scared. By default, the setting of this name. */
            scaredSeconds?: number;
            /** @description How far it keeps from the threat while scared. By default, the setting of this name. */
            minDistance?: number;
        };
        FleeScaredEvent: {
            /** @constant */
            type: "flee.scared";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        ForkRequest: {
            /**
             * @description A new one if not given.
             * @example default
             */
            id?: string;
            /**
             * Format: int64
             * @description Lands where the world first reached this tick, before its commands.
             */
            tick?: number;
            /**
             * Format: int64
             * @description Another seed for all later draws. The terrain stays as it is.
             */
            seed?: number;
            terrain?: components<X>["schemas"]["Terrain"];
            /** @description The run order. */
            plugins?: string[];
            /** @description Appended to plugins. */
            addPlugins?: string[];
            settings?: (components<X>["schemas"]["Settings"] & X["settings"]);
            species?: components<X>["schemas"]["SpeciesTable"];
            personalities?: components<X>["schemas"]["PersonalityTable"];
        };
        GatheringGatheredEvent: {
            /** @constant */
            type: "gathering.gathered";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            material: "wood" | "stone" | "herbs";
        };
        GatheringGaveUpEvent: {
            /** @constant */
            type: "gathering.gaveUp";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            material: "wood" | "stone" | "herbs";
        };
        /**
         * @description Sends a creature to gather one piece of a material, or of whichever is nearest.
         * @example {
         *       "type": "gathering.start",
         *       "creature": 1,
         *       "material": "wood"
         *     }
         */
        GatheringStartCommand: {
            /** @constant */
            type: "gathering.start";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            material?: "wood" | "stone" | "herbs";
        };
        /**
         * @description Ends its trip, empty-handed.
         * @example {
         *       "type": "gathering.stop",
         *       "creature": 1
         *     }
         */
        GatheringStopCommand: {
            /** @constant */
            type: "gathering.stop";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        HungerAteEvent: {
            /** @constant */
            type: "hunger.ate";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Sends a creature to eat the nearest free food, hungry or not.
         * @example {
         *       "type": "hunger.eat",
         *       "creature": 1
         *     }
         */
        HungerEatCommand: {
            /** @constant */
            type: "hunger.eat";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /** @description A meal for one creature. */
        HungerFoodThing: {
            /** Format: int64 */
            id: number;
            x: number;
            z: number;
            /**
             * Format: int64
             * @description The creature that is walking to it, or eating it.
             */
            claimedBy?: number | null;
            /** @constant */
            type: "hunger.food";
        };
        HungerGaveUpEvent: {
            /** @constant */
            type: "hunger.gaveUp";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Adds food at a point, where it will also grow back.
         * @example {
         *       "type": "hunger.plant",
         *       "x": 5,
         *       "z": 20
         *     }
         */
        HungerPlantCommand: {
            /** @constant */
            type: "hunger.plant";
            x: number;
            z: number;
        };
        /** @description Food that is growing back. */
        HungerSproutThing: {
            /** Format: int64 */
            id: number;
            x: number;
            z: number;
            /** @constant */
            type: "hunger.sprout";
        };
        HungerStarvingEvent: {
            /** @constant */
            type: "hunger.starving";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Ends its walk to food, or its meal. The food stays.
         * @example {
         *       "type": "hunger.stop",
         *       "creature": 1
         *     }
         */
        HungerStopCommand: {
            /** @constant */
            type: "hunger.stop";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        JsonField: {
            name: string;
            /** @constant */
            type: "json";
            writable: boolean;
            description?: string;
            schema: components<X>["schemas"]["JsonSchema"];
        };
        /** @description A JSON Schema. */
        JsonSchema: {
            [key: string]: unknown;
        };
        Layer: {
            /** @description The side of a cell. */
            cell: number;
            /**
             * Format: int64
             * @description How many cells a row has, and how many rows there are.
             */
            columns: number;
            /** @description Numbers, flags or labels, row by row from the corner (−halfSize, −halfSize). */
            values: unknown[];
        };
        LayerType: {
            /** @example energy.level */
            name: string;
            /** @enum {string} */
            type: "number" | "integer" | "flag" | "choice" | "creature" | "thing";
            writable: boolean;
            description?: string;
            labels?: string[];
            min?: number;
            max?: number;
            unit?: string;
            /** @description Binary streams round to multiples of this. */
            precision?: number;
            /** @description Its min and max are the same direction. */
            wraps?: boolean;
            /** @description The side of a cell. In the list of plugins it is the default of its cellSetting. */
            cell: number;
            /** @description In the list of plugins: the setting that gives the cell. */
            cellSetting?: string;
            /**
             * Format: int64
             * @description In a world: how many cells a row has.
             */
            columns?: number;
        };
        /** @description By dotted name. */
        Layers: {
            [key: string]: components<X>["schemas"]["Layer"];
        };
        MovementActivityChangedEvent: {
            /** @constant */
            type: "movement.activityChanged";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            from: string;
            to: string;
        };
        MovementArrivedEvent: {
            /** @constant */
            type: "movement.arrived";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Takes control of a creature and steers it in a direction, whose length (up to 1) is the throttle. (0, 0) stops.
         * @example {
         *       "type": "movement.drive",
         *       "creature": 1,
         *       "x": 0,
         *       "z": 1
         *     }
         */
        MovementDriveCommand: {
            /** @constant */
            type: "movement.drive";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            x: number;
            z: number;
            /** @description Does nothing unless its order is a drive, so that a newer order holds. */
            ifDriven?: boolean;
        };
        /**
         * @description Ends an activity, unless another has replaced it.
         * @example {
         *       "type": "movement.endActivity",
         *       "creature": 1,
         *       "activity": "eating"
         *     }
         */
        MovementEndActivityCommand: {
            /** @constant */
            type: "movement.endActivity";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @description A label of movement.activity. */
            activity: string;
        };
        MovementGaveUpEvent: {
            /** @constant */
            type: "movement.gaveUp";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            reason?: "stuck" | "unreachable";
        };
        /**
         * @description Drops its target. A goTo ends in movement.gaveUp, with this reason or else unreachable.
         * @example {
         *       "type": "movement.giveUp",
         *       "creature": 1,
         *       "reason": "unreachable"
         *     }
         */
        MovementGiveUpCommand: {
            /** @constant */
            type: "movement.giveUp";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            reason?: "stuck" | "unreachable";
        };
        /**
         * @description Takes control of a creature and walks it to a point. Ends in movement.arrived or movement.gaveUp.
         * @example {
         *       "type": "movement.goTo",
         *       "creature": 1,
         *       "x": 20,
         *       "z": 30
         *     }
         */
        MovementGoToCommand: {
            /** @constant */
            type: "movement.goTo";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            x: number;
            z: number;
        };
        /**
         * @description Gives a led creature its target. Only whoever started its activity may.
         * @example {
         *       "type": "movement.lead",
         *       "creature": 1,
         *       "x": 20,
         *       "z": 30
         *     }
         */
        MovementLeadCommand: {
            /** @constant */
            type: "movement.lead";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            x: number;
            z: number;
        };
        /**
         * @description Lets a controlled creature wander again.
         * @example {
         *       "type": "movement.release",
         *       "creature": 1
         *     }
         */
        MovementReleaseCommand: {
            /** @constant */
            type: "movement.release";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Starts an activity over one of lower priority, or of equal priority from the same sender.
         * @example {
         *       "type": "movement.startActivity",
         *       "creature": 1,
         *       "activity": "eating"
         *     }
         */
        MovementStartActivityCommand: {
            /** @constant */
            type: "movement.startActivity";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @description A label of movement.activity. */
            activity: string;
        };
        MovementStuckEvent: {
            /** @constant */
            type: "movement.stuck";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description The shortest way for a body between the free points nearest to two others, or the refusal unreachable.
         * @example {
         *       "type": "navigation.path",
         *       "from": {
         *         "x": -20,
         *         "z": 0
         *       },
         *       "to": {
         *         "x": 40,
         *         "z": -5
         *       },
         *       "radius": 0.5
         *     }
         */
        NavigationPathQuery: {
            /** @constant */
            type: "navigation.path";
            from: {
                x: number;
                z: number;
            };
            to: {
                x: number;
                z: number;
            };
            /** @description The first species' if not given. */
            radius?: number;
        };
        NavigationPathResult: {
            /** @description The start, each corner, and the end. */
            points: {
                x: number;
                z: number;
            }[];
            length: number;
            /** @constant */
            ok: true;
        };
        /**
         * @description The way that a creature has left. It has no points while it has none.
         * @example {
         *       "type": "navigation.route",
         *       "creature": 1
         *     }
         */
        NavigationRouteQuery: {
            /** @constant */
            type: "navigation.route";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        NavigationRouteResult: {
            /** @description The start, each corner, and the end. */
            points: {
                x: number;
                z: number;
            }[];
            length: number;
            /** @constant */
            ok: true;
        };
        /** @description The nearest creatures, things, obstacles and walls around some creatures. */
        Nearby: {
            /** @description The creatures to look around. */
            ids: number[];
            /** @description How far to look. */
            radius: number;
            /**
             * Format: int64
             * @description The most creatures, things, obstacles and walls to list for each.
             * @default 8
             */
            limit?: number;
        };
        /** @description The seed draws what is left out. */
        NewCreature: {
            species: string;
            /** Format: int64 */
            count?: number;
            personality?: string;
            x?: number;
            z?: number;
            /** @description Radians from +Z toward +X. */
            heading?: number;
            /** @description At most the species' maxHp. */
            hp?: number;
            energy?: {
                /** @description The energy it has left. */
                level?: number;
            };
            stance?: {
                /**
                 * @description The stance it returns to. Taps change it.
                 * @enum {string}
                 */
                base?: "standing" | "crouching" | "prone";
            };
            hunger?: {
                /** @description How hungry it is. At 100 it starves. */
                level?: number;
            };
            gathering?: {
                /**
                 * Format: int64
                 * @description The wood that it carries.
                 */
                wood?: number;
                /**
                 * Format: int64
                 * @description The stone that it carries.
                 */
                stone?: number;
                /**
                 * Format: int64
                 * @description The herbs that it carries.
                 */
                herbs?: number;
            };
            crafting?: {
                /**
                 * Format: int64
                 * @description The blades that it has.
                 */
                blades?: number;
                /**
                 * Format: int64
                 * @description The shields that it has.
                 */
                shields?: number;
                /**
                 * Format: int64
                 * @description The potions that it has.
                 */
                potions?: number;
            };
            perception?: {
                /** @description It keeps a memory, and tells whom it spots and loses. */
                watching?: boolean;
            };
        };
        NewPlayer: {
            id: string;
            token: string;
        };
        NewThings: {
            things: ({
                /** @constant */
                type: "hunger.food";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "hunger.sprout";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "collision.barrier";
                x: number;
                z: number;
                /** @description Its other end. */
                toX?: number;
                /** @description Its other end. */
                toZ?: number;
                /** @description An open barrier stops nothing. */
                open?: boolean;
                thickness?: number;
                height?: number;
            })[];
        };
        /** @description What to look at. `{}` is all creatures and things. */
        Observe: {
            /** @description Dotted names, or a plugin's name for all of its fields. The id always comes. */
            fields?: X["fieldName"][];
            /** @description Only these creatures. */
            ids?: number[];
            /** @description Only creatures of these species. */
            species?: string[];
            /** @description Only creatures with one of these personalities. */
            personality?: string[];
            /** @description Only what is within minX, minZ, maxX, maxZ. */
            area?: number[];
            /**
             * Format: int64
             * @description With radius: only what is that near to this creature.
             */
            follow?: number;
            /** @description Goes with follow. */
            radius?: number;
            /** @description Only things of these types. */
            things?: X["thingName"][];
            /** @description Only events of these types. */
            events?: X["eventName"][];
            /** @description Reports to add: dotted names, or a plugin's name for all of its own. */
            reports?: X["reportName"][];
            /** @description Layers to add: dotted names, or a plugin's name for all of its own. */
            layers?: X["layerName"][];
            /**
             * @description An object for each creature, or a list for each dotted name.
             * @enum {string}
             */
            layout?: "rows" | "columns";
            nearby?: components<X>["schemas"]["Nearby"];
            /** @description Asked after the last tick. */
            queries?: ([X["query"]] extends [never] ? components<X>["schemas"]["Query"] : X["query"])[];
        };
        Obstacle: {
            /** @enum {string} */
            kind: "tree" | "rock" | "bush";
            x: number;
            z: number;
            radius: number;
        };
        Offset: {
            dx: number;
            dz: number;
            distance: number;
        };
        PerceptionLostEvent: {
            /** @constant */
            type: "perception.lost";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            other: number;
            x: number;
            z: number;
        };
        /**
         * @description A range finder: rays along the ground, spread over its field of view by rising heading.
         * @example {
         *       "type": "perception.rays",
         *       "creature": 1,
         *       "count": 9,
         *       "range": 20
         *     }
         */
        PerceptionRaysQuery: {
            /** @constant */
            type: "perception.rays";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** Format: int64 */
            count: number;
            /** @description By default, its trait range. */
            range?: number;
        };
        PerceptionRaysResult: {
            /** @description From its centre. The range, where a ray hits nothing. */
            distances: number[];
            hits: ("none" | "creature" | "edge" | "wall" | "water" | "pond" | "tree" | "rock" | "barrier")[];
            /** @constant */
            ok: true;
        };
        /**
         * @description The creatures that one sees now, in id order.
         * @example {
         *       "type": "perception.sees",
         *       "creature": 1
         *     }
         */
        PerceptionSeesQuery: {
            /** @constant */
            type: "perception.sees";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        PerceptionSeesResult: {
            creatures: number[];
            /** @constant */
            ok: true;
        };
        PerceptionSpottedEvent: {
            /** @constant */
            type: "perception.spotted";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            other: number;
        };
        /** @description New or changed personalities, with traits by plugin. */
        PersonalityTable: {
            [key: string]: {
                movement?: {
                    /** @description Times speedScale, its walking speed. */
                    speedStat?: number;
                    /** @description The width of the square in which it picks a target. */
                    wanderRange?: number;
                    /** @description Its shortest pause between walks. */
                    pauseMin?: number;
                    /** @description Its longest pause between walks. */
                    pauseMax?: number;
                    /** @description How fast it can turn. */
                    turnRate?: number;
                    /** @description How fast it gains speed. */
                    acceleration?: number;
                    /** @description How fast it sheds speed. */
                    deceleration?: number;
                };
                avoidance?: {
                    /** @description How much it feels the pushes. 0 is not at all. */
                    weight?: number;
                };
                flee?: {
                    /** @description Its speed factor in a sprint, before the wobble. */
                    sprintSpeed?: number;
                    /** @description Its speed factor while scared but not sprinting. */
                    scaredSpeed?: number;
                    /** @description Its turn factor in a sprint: 2.5 rad/s become 6. */
                    sprintTurn?: number;
                    /** @description At 1, nothing scares it. */
                    fearless?: number;
                };
                energy?: {
                    /** @description The energy it spends at rest. */
                    drain?: number;
                };
                sleep?: {
                    /** @description It falls asleep below this energy. */
                    threshold?: number;
                    /** @description Its shortest sleep. */
                    minSeconds?: number;
                    /** @description Its longest sleep. */
                    maxSeconds?: number;
                    /** @description The energy it regains in its sleep. */
                    energyRegen?: number;
                    /** @description The HP it regains in its sleep. */
                    hpRegen?: number;
                };
                stance?: Record<string, never>;
                hunger?: {
                    /** @description How fast its hunger grows. */
                    rate?: number;
                    /** @description From this level on it looks for food. */
                    threshold?: number;
                    /** @description How far away it finds food. */
                    searchRadius?: number;
                    /** @description The HP it loses while starving. */
                    starvationDamage?: number;
                };
                gathering?: {
                    /** @description It gathers by itself until it has this much. */
                    woodWanted?: number;
                    /** @description It gathers by itself until it has this much. */
                    stoneWanted?: number;
                    /** @description It gathers by itself until it has this much. */
                    herbsWanted?: number;
                    /** @description How far away it finds a source. */
                    searchRadius?: number;
                    /** @description Its mean pause between trips. Each is drawn from 0 to twice this. */
                    restSeconds?: number;
                };
                crafting?: {
                    /** @description It crafts by itself until it has this many. */
                    bladesWanted?: number;
                    /** @description It crafts by itself until it has this many. */
                    shieldsWanted?: number;
                    /** @description It crafts by itself until it has this many. */
                    potionsWanted?: number;
                    /** @description Below this share of its maxHp it drinks a potion. */
                    drinkBelow?: number;
                };
                combat?: {
                    /** @description The mean damage of its blow, unarmed and at full energy. */
                    attack?: number;
                    /** @description The time between its blows. */
                    strikeSeconds?: number;
                    /** @description How far away it notices others. */
                    noticeRadius?: number;
                    /** @description The chance that it attacks a creature that it meets. */
                    aggression?: number;
                    /** @description The chance that it attacks a sleeper that it meets. */
                    opportunism?: number;
                    /** @description The chance that it runs from a waking creature that it meets and does not attack. */
                    timidity?: number;
                    /** @description A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight. */
                    yieldBelow?: number;
                };
                collision?: {
                    /** @description Of its body. */
                    radius?: number;
                };
                navigation?: Record<string, never>;
                perception?: {
                    /** @description How far it sees. */
                    range?: number;
                    /** @description The whole angle that it sees, half to each side of its heading. */
                    fieldOfView?: number;
                };
                steering?: Record<string, never>;
            };
        };
        Player: {
            id: string;
            /** @description Its own. */
            creatures: number[];
            /** @description The types that it may send. */
            commands: string[];
            /** @description The types that it may ask. */
            queries: string[];
            /** @description How far it sees from each of its creatures. */
            radius: number;
            /** @description What it sees of others' creatures, and its reports and layers, by dotted name or by their plugin's. */
            fields: string[];
            /** @description A query such as perception.sees. It sees only the creatures which that returns for its own. */
            visibleBy: string | null;
            /** @description The types without a creature that it hears. */
            events: string[];
            /** @description Those of its commands that have made a hook throw. It has them again after its next PATCH. */
            suspended: string[];
        };
        PlayerRequest: {
            /** @description Its own. */
            creatures?: number[];
            /** @description The types that it may send. */
            commands?: string[];
            /** @description The types that it may ask. */
            queries?: string[];
            /** @description How far it sees from each of its creatures. */
            radius?: number;
            /** @description What it sees of others' creatures, and its reports and layers, by dotted name or by their plugin's. */
            fields?: X["fieldName"][];
            /** @description A query such as perception.sees. It sees only the creatures which that returns for its own. */
            visibleBy?: string | null;
            /** @description The types without a creature that it hears. */
            events?: X["eventName"][];
        };
        Plugin: {
            /** @description What a scenario calls it: its name, and for an override `:variant`. */
            id: string;
            name: string;
            /** Format: int64 */
            version: number;
            description?: string;
            builtIn: boolean;
            /** @description It runs in a scenario that lists no plugins. */
            default: boolean;
            /** @description Plugins that must stand before it. */
            uses: {
                name: string;
                optional: boolean;
            }[];
            things: components<X>["schemas"]["ThingType"][];
            jsonFields: components<X>["schemas"]["JsonField"][];
            layers: components<X>["schemas"]["LayerType"][];
            queries: components<X>["schemas"]["QueryType"][];
            reports: {
                [key: string]: components<X>["schemas"]["JsonSchema"];
            };
            traits: {
                [key: string]: components<X>["schemas"]["Trait"];
            };
            /** @description Each has a default. */
            settings: {
                [key: string]: components<X>["schemas"]["JsonSchema"];
            };
            fields: components<X>["schemas"]["Field"][];
            commands: components<X>["schemas"]["CommandType"][];
            events: components<X>["schemas"]["EventType"][];
        };
        PluginList: {
            plugins: components<X>["schemas"]["Plugin"][];
            /** @description What every world has. */
            core: {
                fields: components<X>["schemas"]["Field"][];
                commands: components<X>["schemas"]["CommandType"][];
                events: components<X>["schemas"]["EventType"][];
            };
            species: {
                [key: string]: {
                    color: string;
                    maxHp: number;
                };
            };
            personalities: string[];
        };
        /** @description An error, as in RFC 9457. */
        Problem: {
            type: string;
            title: string;
            /** Format: int64 */
            status: number;
            /** @description Stable, for programs to branch on. */
            code: string;
            /** @description For people: the cause and the fix. */
            detail: string;
            /** @description The way to the value at fault, in the request. */
            path?: (string | number)[];
            plugin?: string;
            hook?: string;
            /** Format: int64 */
            tick?: number;
            /**
             * Format: int64
             * @description The line of the body that is at fault.
             */
            line?: number;
        };
        /** @description A world answers the queries of its plugins. */
        Query: components<X>["schemas"]["CollisionRaycastQuery"] | components<X>["schemas"]["NavigationPathQuery"] | components<X>["schemas"]["NavigationRouteQuery"] | components<X>["schemas"]["PerceptionSeesQuery"] | components<X>["schemas"]["PerceptionRaysQuery"];
        QueryReply: {
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            results: (components<X>["schemas"]["QueryResult"] | X["answer"])[];
        };
        QueryRequest: {
            queries: ([X["query"]] extends [never] ? components<X>["schemas"]["Query"] : X["query"])[];
        };
        /** @description An answer, or the reason why there is none. */
        QueryResult: components<X>["schemas"]["CollisionRaycastResult"] | components<X>["schemas"]["NavigationPathResult"] | components<X>["schemas"]["NavigationRouteResult"] | components<X>["schemas"]["PerceptionSeesResult"] | components<X>["schemas"]["PerceptionRaysResult"] | {
            /** @constant */
            ok: false;
            code: string;
            message: string;
        };
        QueryType: {
            type: string;
            description?: string;
            example?: {
                [key: string]: unknown;
            };
            schema: components<X>["schemas"]["JsonSchema"];
            returns: components<X>["schemas"]["JsonSchema"];
        };
        /** @description What plugins report about the whole world. */
        Reports: Record<string, never>;
        ResetRequest: {
            /**
             * Format: int64
             * @description The present seed if not given.
             */
            seed?: number;
        };
        /** @description A scenario with its scatter placed and its defaults written out. */
        ResolvedScenario: {
            /**
             * Format: int64
             * @default 1
             */
            seed: number;
            /**
             * Format: int64
             * @default 60
             */
            tickRate: number;
            /**
             * Format: int64
             * @default 1000000
             */
            maxCreatures: number;
            creatures: (components<X>["schemas"]["NewCreature"] & X["writable"])[];
            /** @description With false, the world has only the scenario's own species and personalities. */
            builtInSpecies?: boolean;
            /** @description Carried out at tick 0. */
            commands?: ({
                type: string;
            } & {
                [key: string]: unknown;
            })[];
            terrain: components<X>["schemas"]["Terrain"];
            /** @description The run order. */
            plugins: string[];
            settings: (components<X>["schemas"]["Settings"] & X["settings"]);
            species: components<X>["schemas"]["SpeciesTable"];
            personalities: components<X>["schemas"]["PersonalityTable"];
            things: ({
                /** @constant */
                type: "hunger.food";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "hunger.sprout";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "collision.barrier";
                x: number;
                z: number;
                /** @description Its other end. */
                toX?: number;
                /** @description Its other end. */
                toZ?: number;
                /** @description An open barrier stops nothing. */
                open?: boolean;
                thickness?: number;
                height?: number;
            })[];
        };
        RewindRequest: {
            /**
             * Format: int64
             * @description Lands where the world first reached this tick, before its commands.
             */
            tick: number;
        };
        /** @description How a world starts. `{}` is an empty plain. */
        Scenario: {
            /**
             * @description A built-in scenario to start from.
             * @enum {string}
             */
            extends?: "meadow" | "wilds" | "village";
            /**
             * Format: int64
             * @default 1
             */
            seed?: number;
            /**
             * Format: int64
             * @default 60
             */
            tickRate?: number;
            /**
             * Format: int64
             * @default 1000000
             */
            maxCreatures?: number;
            creatures?: (components<X>["schemas"]["NewCreature"] & X["writable"])[];
            /** @description With false, the world has only the scenario's own species and personalities. */
            builtInSpecies?: boolean;
            /** @description Carried out at tick 0. */
            commands?: ({
                type: string;
            } & {
                [key: string]: unknown;
            })[];
            terrain?: components<X>["schemas"]["Terrain"];
            /** @description The run order. */
            plugins?: string[];
            /** @description Appended to plugins. */
            addPlugins?: string[];
            settings?: (components<X>["schemas"]["Settings"] & X["settings"]);
            species?: components<X>["schemas"]["SpeciesTable"];
            personalities?: components<X>["schemas"]["PersonalityTable"];
            things?: ({
                /** @constant */
                type: "hunger.food";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "hunger.sprout";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "collision.barrier";
                x: number;
                z: number;
                /** @description Its other end. */
                toX?: number;
                /** @description Its other end. */
                toZ?: number;
                /** @description An open barrier stops nothing. */
                open?: boolean;
                thickness?: number;
                height?: number;
            })[];
        };
        /** @description Maps merge with the world's, and lists replace. */
        ScenarioChanges: {
            terrain?: components<X>["schemas"]["Terrain"];
            /** @description The run order. */
            plugins?: string[];
            /** @description Appended to plugins. */
            addPlugins?: string[];
            settings?: (components<X>["schemas"]["Settings"] & X["settings"]);
            species?: components<X>["schemas"]["SpeciesTable"];
            personalities?: components<X>["schemas"]["PersonalityTable"];
        };
        Server: {
            version: string;
            /**
             * @description What the token of this request may do.
             * @enum {string}
             */
            access: "full" | "view" | "player";
            /** @description With a player's token. */
            player?: {
                id: string;
                world: string;
                creatures: number[];
                commands: string[];
                queries: string[];
            };
            /** @description Worlds are stored, and survive a restart. */
            durable: boolean;
            limits: {
                /**
                 * Format: int64
                 * @description Worlds on the server.
                 */
                maxWorlds: number;
                /**
                 * Format: int64
                 * @description Creatures in one world.
                 */
                maxCreatures: number;
                /**
                 * Format: int64
                 * @description Obstacles, ponds and ceilings in one world's terrain.
                 */
                maxObstacles: number;
                /**
                 * Format: int64
                 * @description Players in one world.
                 */
                maxPlayers: number;
                /**
                 * Format: int64
                 * @description Ticks in one step.
                 */
                maxTicksPerStep: number;
                /**
                 * Format: int64
                 * @description Commands in one batch or step.
                 */
                maxCommandsPerBatch: number;
                /**
                 * Format: int64
                 * @description Queries in one request or observation.
                 */
                maxQueriesPerBatch: number;
                /**
                 * Format: int64
                 * @description Worlds stepped in one call.
                 */
                maxWorldsPerStep: number;
                /**
                 * Format: int64
                 * @description Creatures and things in one page or observation.
                 */
                maxCreaturesPerReply: number;
                /**
                 * Format: int64
                 * @description Writes that wait for one world.
                 */
                maxQueuedWrites: number;
                /**
                 * Format: int64
                 * @description Events that a world keeps for readers.
                 */
                maxKeptEvents: number;
                /**
                 * Format: int64
                 * @description Bytes of one world's history. The oldest part goes first.
                 */
                maxHistoryBytes: number;
                /**
                 * Format: int64
                 * @description Estimated bytes of all worlds, with their histories.
                 */
                maxMemoryBytes: number;
                /**
                 * Format: int64
                 * @description Estimated bytes that the views of all streams keep.
                 */
                maxViewBytes: number;
                /**
                 * Format: int64
                 * @description Seconds after which a hook that has not returned fails its world.
                 */
                maxTickSeconds: number;
                /**
                 * Format: int64
                 * @description Ticks between checkpoints, and so the most that a seek replays.
                 */
                checkpointTicks: number;
                /**
                 * Format: int64
                 * @description Bytes in the body of a request.
                 */
                maxBodyBytes: number;
                /**
                 * Format: int64
                 * @description Lists and objects in the body of a request.
                 */
                maxBodyObjects: number;
                /**
                 * Format: int64
                 * @description Bytes in a body that is YAML, which is slow to read.
                 */
                maxYamlBytes: number;
                /**
                 * Format: int64
                 * @description Bytes in a snapshot or recording that is sent to the server.
                 */
                maxSnapshotBytes: number;
                /**
                 * Format: int64
                 * @description Estimated bytes of requests that wait, and again of replies that are not yet read.
                 */
                maxPendingBytes: number;
                /**
                 * Format: int64
                 * @description Requests a second from one address.
                 */
                maxRequestsPerSecond: number;
                /**
                 * Format: int64
                 * @description Open WebSockets.
                 */
                maxSockets: number;
                /**
                 * Format: int64
                 * @description Bytes that wait for a WebSocket which may skip nothing.
                 */
                maxSocketBacklogBytes: number;
                /**
                 * Format: int64
                 * @description Bytes in a message that a WebSocket sends to the server.
                 */
                maxMessageBytes: number;
                /**
                 * Format: int64
                 * @description Messages a second from one WebSocket.
                 */
                maxMessagesPerSecond: number;
                /**
                 * Format: int64
                 * @description Open WebSockets of one player.
                 */
                maxPlayerSockets: number;
                /**
                 * Format: int64
                 * @description Messages, requests and their commands a second from one player.
                 */
                maxPlayerMessagesPerSecond: number;
            };
        };
        /** @description Settings, and traits for everyone, by plugin. */
        Settings: {
            movement?: {
                /** @description Times speedScale, its walking speed. */
                speedStat?: number;
                /** @description The width of the square in which it picks a target. */
                wanderRange?: number;
                /** @description Its shortest pause between walks. */
                pauseMin?: number;
                /** @description Its longest pause between walks. */
                pauseMax?: number;
                /** @description How fast it can turn. */
                turnRate?: number;
                /** @description How fast it gains speed. */
                acceleration?: number;
                /** @description How fast it sheds speed. */
                deceleration?: number;
                /**
                 * @description Units a second for each point of speedStat.
                 * @default 0.4
                 */
                speedScale?: number;
                /**
                 * @description How fast the speed of a halted creature falls, in units/s².
                 * @default 3
                 */
                haltDeceleration?: number;
                /**
                 * @description How much a push counts against the unit vector toward the target.
                 * @default 0.5
                 */
                pushWeight?: number;
                /**
                 * @description Nearer to its target than this, it slows in proportion.
                 * @default 3
                 */
                approachDistance?: number;
                /**
                 * @description It has arrived when it is nearer than this, and slower than arrivalSpeed.
                 * @default 1.5
                 */
                arrivalDistance?: number;
                /**
                 * @description See arrivalDistance.
                 * @default 0.3
                 */
                arrivalSpeed?: number;
                /**
                 * @description A new creature's shortest pause, in seconds.
                 * @default 2
                 */
                firstPauseMin?: number;
                /**
                 * @description A new creature's longest pause, in seconds.
                 * @default 5
                 */
                firstPauseMax?: number;
                /**
                 * @description It is stuck after this long without coming stuckProgress nearer.
                 * @default 2.5
                 */
                stuckSeconds?: number;
                /**
                 * @description See stuckSeconds.
                 * @default 0.2
                 */
                stuckProgress?: number;
                /**
                 * Format: int64
                 * @description A goTo ends when stuck this often in a row, or later if it is slow to turn or to gain speed.
                 * @default 4
                 */
                giveUpAfter?: number;
                /**
                 * @description A target nearer to a pond than this is moved.
                 * @default 3
                 */
                pondMargin?: number;
                /**
                 * @description How far from the pond it is moved.
                 * @default 4
                 */
                pondClearance?: number;
            };
            avoidance?: {
                /** @description How much it feels the pushes. 0 is not at all. */
                weight?: number;
                /**
                 * @description How far beyond its radius an obstacle repels.
                 * @default 3
                 */
                obstacleReach?: number;
                /**
                 * @description The push at an obstacle's centre. It fades evenly to nothing at its reach.
                 * @default 3
                 */
                obstacleForce?: number;
                /**
                 * @description How far beyond its radius a pond repels.
                 * @default 4
                 */
                pondReach?: number;
                /**
                 * @description The push at a pond's centre.
                 * @default 5
                 */
                pondForce?: number;
                /**
                 * @description The push at the world's edge. It fades evenly to nothing across the edge zone.
                 * @default 4
                 */
                edgeForce?: number;
                /**
                 * @description A creature nearer to a pond than this is put back on land.
                 * @default 1.5
                 */
                pondMargin?: number;
                /**
                 * @description How far from the pond it is put.
                 * @default 2
                 */
                pondClearance?: number;
            };
            flee?: {
                /** @description Its speed factor in a sprint, before the wobble. */
                sprintSpeed?: number;
                /** @description Its speed factor while scared but not sprinting. */
                scaredSpeed?: number;
                /** @description Its turn factor in a sprint: 2.5 rad/s become 6. */
                sprintTurn?: number;
                /** @description At 1, nothing scares it. */
                fearless?: number;
                /**
                 * @description How long a scared creature sprints; at least one tick.
                 * @default 11
                 */
                sprintSeconds?: number;
                /**
                 * @description How long it stays scared; never less than the sprint.
                 * @default 20
                 */
                scaredSeconds?: number;
                /**
                 * @description Nearer to the threat than this, a scared creature sprints again. 0 turns that off.
                 * @default 35
                 */
                minDistance?: number;
                /**
                 * @description How long such a further sprint lasts.
                 * @default 2
                 */
                extraSprintSeconds?: number;
                /**
                 * @description How far away from the threat it aims.
                 * @default 25
                 */
                aimDistance?: number;
                /**
                 * @description Nearer to its target than this, a sprinter aims again.
                 * @default 3
                 */
                reaimDistance?: number;
                /**
                 * @description An aim nearer to the world's edge than this is redirected.
                 * @default 10
                 */
                edgeMargin?: number;
                /**
                 * @description How far along the edge a redirected aim shifts.
                 * @default 20
                 */
                edgeSlide?: number;
                /**
                 * @description The wobble of a sprinter's speed is this, plus a sine, plus a random share.
                 * @default 0.8
                 */
                wobbleBase?: number;
                /**
                 * @description The height of that sine.
                 * @default 0.2
                 */
                wobbleSwing?: number;
                /**
                 * @description Its rate, in rad/s.
                 * @default 8
                 */
                wobbleRate?: number;
                /**
                 * @description The largest random share.
                 * @default 0.2
                 */
                wobbleNoise?: number;
                /**
                 * @description The shortest time between two jinks.
                 * @default 0.3
                 */
                jinkMinSeconds?: number;
                /**
                 * @description The longest time between two jinks.
                 * @default 0.8
                 */
                jinkMaxSeconds?: number;
                /**
                 * @description A jink shifts the target sideways by a random share, from −1 to 1, of at least this.
                 * @default 8
                 */
                jinkMinWidth?: number;
                /**
                 * @description And of at most this.
                 * @default 15
                 */
                jinkMaxWidth?: number;
            };
            energy?: {
                /** @description The energy it spends at rest. */
                drain?: number;
                /**
                 * @description The share of its drain that moving adds.
                 * @default 0.5
                 */
                movingCost?: number;
                /**
                 * @description The further share that it would add at a speed equal to its speedStat.
                 * @default 0.5
                 */
                speedCost?: number;
                /**
                 * @description Below this level a creature slows down.
                 * @default 25
                 */
                fatigueBelow?: number;
                /**
                 * @description The share of its speed that is left at level 0.
                 * @default 0.5
                 */
                exhaustedSpeed?: number;
            };
            sleep?: {
                /** @description It falls asleep below this energy. */
                threshold?: number;
                /** @description Its shortest sleep. */
                minSeconds?: number;
                /** @description Its longest sleep. */
                maxSeconds?: number;
                /** @description The energy it regains in its sleep. */
                energyRegen?: number;
                /** @description The HP it regains in its sleep. */
                hpRegen?: number;
                /**
                 * @description How long a creature stays awake after its sleep was cut short.
                 * @default 3
                 */
                alertSeconds?: number;
            };
            stance?: {
                /**
                 * @description The room it needs to stand.
                 * @default 1.8
                 */
                standingHeight?: number;
                /**
                 * @description The room it needs to crouch.
                 * @default 1
                 */
                crouchingHeight?: number;
                /**
                 * @description The room it needs to lie. No ceiling may be lower.
                 * @default 0.4
                 */
                proneHeight?: number;
                /**
                 * @description The height of its eyes when it stands.
                 * @default 1.6
                 */
                standingEyeHeight?: number;
                /**
                 * @description The height of its eyes when it crouches.
                 * @default 0.75
                 */
                crouchingEyeHeight?: number;
                /**
                 * @description The height of its eyes when it lies.
                 * @default 0.25
                 */
                proneEyeHeight?: number;
                /**
                 * @description Its speed factor when it crouches.
                 * @default 0.444
                 */
                crouchingSpeed?: number;
                /**
                 * @description Its speed factor when it lies.
                 * @default 0.178
                 */
                proneSpeed?: number;
                /**
                 * @description A press of at least this many milliseconds is a hold, and a shorter one a tap.
                 * @default 150
                 */
                holdMs?: number;
                /**
                 * @description How long crouchFraction takes from 0 to 1, or back.
                 * @default 0.15
                 */
                crouchSeconds?: number;
                /**
                 * @description How long proneFraction takes.
                 * @default 0.3
                 */
                proneSeconds?: number;
            };
            hunger?: {
                /** @description How fast its hunger grows. */
                rate?: number;
                /** @description From this level on it looks for food. */
                threshold?: number;
                /** @description How far away it finds food. */
                searchRadius?: number;
                /** @description The HP it loses while starving. */
                starvationDamage?: number;
                /**
                 * Format: int64
                 * @description How many food plants grow at random spots, besides those that a scenario or a command places.
                 * @default 60
                 */
                foodCount?: number;
                /**
                 * @description How long a sprout takes to become food.
                 * @default 60
                 */
                regrowSeconds?: number;
                /**
                 * @description It eats once it is this near to its food.
                 * @default 2.5
                 */
                reach?: number;
                /**
                 * @description How long a meal takes.
                 * @default 3
                 */
                eatSeconds?: number;
                /**
                 * @description The hunger that a meal takes away.
                 * @default 60
                 */
                mealSize?: number;
                /**
                 * @description The HP that a meal restores.
                 * @default 5
                 */
                mealHp?: number;
                /**
                 * @description A new creature's hunger is drawn from 0 to this.
                 * @default 60
                 */
                firstLevelMax?: number;
                /**
                 * @description How long everybody ignores placed food that somebody could not reach.
                 * @default 60
                 */
                shunSeconds?: number;
                /**
                 * @description It gives up on a walk that takes longer than this.
                 * @default 45
                 */
                seekSeconds?: number;
                /**
                 * Format: int64
                 * @description It gives up on a walk on which it is stuck this often.
                 * @default 3
                 */
                giveUpAfter?: number;
                /**
                 * @description How often an idle creature considers starting by itself.
                 * @default 1
                 */
                thinkSeconds?: number;
            };
            gathering?: {
                /** @description It gathers by itself until it has this much. */
                woodWanted?: number;
                /** @description It gathers by itself until it has this much. */
                stoneWanted?: number;
                /** @description It gathers by itself until it has this much. */
                herbsWanted?: number;
                /** @description How far away it finds a source. */
                searchRadius?: number;
                /** @description Its mean pause between trips. Each is drawn from 0 to twice this. */
                restSeconds?: number;
                /**
                 * Format: int64
                 * @description A creature that carries this much in all gathers no more.
                 * @default 8
                 */
                capacity?: number;
                /**
                 * @description It gathers once it is this near to the rim of a source.
                 * @default 3.5
                 */
                reach?: number;
                /**
                 * @description The shortest time that gathering one piece takes.
                 * @default 3
                 */
                minSeconds?: number;
                /**
                 * @description The longest time that gathering one piece takes.
                 * @default 5
                 */
                maxSeconds?: number;
                /**
                 * @description It gives up on a walk that takes longer than this.
                 * @default 45
                 */
                seekSeconds?: number;
                /**
                 * Format: int64
                 * @description It gives up on a walk on which it is stuck this often.
                 * @default 3
                 */
                giveUpAfter?: number;
                /**
                 * @description How often an idle creature considers starting by itself.
                 * @default 1
                 */
                thinkSeconds?: number;
            };
            crafting?: {
                /** @description It crafts by itself until it has this many. */
                bladesWanted?: number;
                /** @description It crafts by itself until it has this many. */
                shieldsWanted?: number;
                /** @description It crafts by itself until it has this many. */
                potionsWanted?: number;
                /** @description Below this share of its maxHp it drinks a potion. */
                drinkBelow?: number;
                /**
                 * @description What each item takes.
                 * @default {
                 *       "blade": {
                 *         "wood": 1,
                 *         "stone": 2,
                 *         "herbs": 0,
                 *         "energy": 15,
                 *         "minSeconds": 15,
                 *         "maxSeconds": 20
                 *       },
                 *       "shield": {
                 *         "wood": 2,
                 *         "stone": 0,
                 *         "herbs": 0,
                 *         "energy": 20,
                 *         "minSeconds": 20,
                 *         "maxSeconds": 25
                 *       },
                 *       "potion": {
                 *         "wood": 0,
                 *         "stone": 0,
                 *         "herbs": 2,
                 *         "energy": 8,
                 *         "minSeconds": 10,
                 *         "maxSeconds": 12
                 *       }
                 *     }
                 */
                recipes?: {
                    /**
                     * @default {
                     *       "wood": 1,
                     *       "stone": 2,
                     *       "herbs": 0,
                     *       "energy": 15,
                     *       "minSeconds": 15,
                     *       "maxSeconds": 20
                     *     }
                     */
                    blade?: {
                        /**
                         * Format: int64
                         * @description The wood it takes.
                         * @default 1
                         */
                        wood?: number;
                        /**
                         * Format: int64
                         * @description The stone it takes.
                         * @default 2
                         */
                        stone?: number;
                        /**
                         * Format: int64
                         * @description The herbs it takes.
                         * @default 0
                         */
                        herbs?: number;
                        /**
                         * @description The energy it takes.
                         * @default 15
                         */
                        energy?: number;
                        /**
                         * @description The shortest time it takes.
                         * @default 15
                         */
                        minSeconds?: number;
                        /**
                         * @description The longest time it takes.
                         * @default 20
                         */
                        maxSeconds?: number;
                    };
                    /**
                     * @default {
                     *       "wood": 2,
                     *       "stone": 0,
                     *       "herbs": 0,
                     *       "energy": 20,
                     *       "minSeconds": 20,
                     *       "maxSeconds": 25
                     *     }
                     */
                    shield?: {
                        /**
                         * Format: int64
                         * @description The wood it takes.
                         * @default 2
                         */
                        wood?: number;
                        /**
                         * Format: int64
                         * @description The stone it takes.
                         * @default 0
                         */
                        stone?: number;
                        /**
                         * Format: int64
                         * @description The herbs it takes.
                         * @default 0
                         */
                        herbs?: number;
                        /**
                         * @description The energy it takes.
                         * @default 20
                         */
                        energy?: number;
                        /**
                         * @description The shortest time it takes.
                         * @default 20
                         */
                        minSeconds?: number;
                        /**
                         * @description The longest time it takes.
                         * @default 25
                         */
                        maxSeconds?: number;
                    };
                    /**
                     * @default {
                     *       "wood": 0,
                     *       "stone": 0,
                     *       "herbs": 2,
                     *       "energy": 8,
                     *       "minSeconds": 10,
                     *       "maxSeconds": 12
                     *     }
                     */
                    potion?: {
                        /**
                         * Format: int64
                         * @description The wood it takes.
                         * @default 0
                         */
                        wood?: number;
                        /**
                         * Format: int64
                         * @description The stone it takes.
                         * @default 0
                         */
                        stone?: number;
                        /**
                         * Format: int64
                         * @description The herbs it takes.
                         * @default 2
                         */
                        herbs?: number;
                        /**
                         * @description The energy it takes.
                         * @default 8
                         */
                        energy?: number;
                        /**
                         * @description The shortest time it takes.
                         * @default 10
                         */
                        minSeconds?: number;
                        /**
                         * @description The longest time it takes.
                         * @default 12
                         */
                        maxSeconds?: number;
                    };
                };
                /**
                 * @description The energy that it needs to start, if the recipe takes no more.
                 * @default 25
                 */
                minEnergy?: number;
                /**
                 * @description The share of the energy that an interruption returns.
                 * @default 0.5
                 */
                energyRefund?: number;
                /**
                 * @description How long drinking a potion takes.
                 * @default 2
                 */
                drinkSeconds?: number;
                /**
                 * @description The HP that a potion restores.
                 * @default 40
                 */
                potionHp?: number;
                /**
                 * @description How often an idle creature considers starting by itself.
                 * @default 1
                 */
                thinkSeconds?: number;
            };
            combat?: {
                /** @description The mean damage of its blow, unarmed and at full energy. */
                attack?: number;
                /** @description The time between its blows. */
                strikeSeconds?: number;
                /** @description How far away it notices others. */
                noticeRadius?: number;
                /** @description The chance that it attacks a creature that it meets. */
                aggression?: number;
                /** @description The chance that it attacks a sleeper that it meets. */
                opportunism?: number;
                /** @description The chance that it runs from a waking creature that it meets and does not attack. */
                timidity?: number;
                /** @description A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight. */
                yieldBelow?: number;
                /**
                 * @description A chase becomes a fight at this distance. A fight breaks off at twice that.
                 * @default 3
                 */
                reach?: number;
                /**
                 * @description The share of noticeRadius within which a crouching creature is noticed.
                 * @default 0.5
                 */
                crouchingNotice?: number;
                /**
                 * @description The share of noticeRadius within which a prone creature is noticed.
                 * @default 0.25
                 */
                proneNotice?: number;
                /**
                 * @description After a meeting, a chase or a fight, it takes no notice of others for this long.
                 * @default 20
                 */
                calmSeconds?: number;
                /**
                 * @description A fight that lasts this long ends in a draw.
                 * @default 30
                 */
                fightSeconds?: number;
                /**
                 * @description Each blow is weaker or stronger by a random share of up to this.
                 * @default 0.25
                 */
                damageSpread?: number;
                /**
                 * @description The share of its damage that is left at energy 0. It rises evenly to 1 at 100.
                 * @default 0.5
                 */
                exhaustedDamage?: number;
                /**
                 * @description A blade multiplies the damage dealt by this.
                 * @default 1.5
                 */
                bladeDamage?: number;
                /**
                 * @description A shield multiplies the damage taken by this.
                 * @default 0.6
                 */
                shieldDamage?: number;
                /**
                 * @description The chance that a blow breaks the blade, and that it breaks the shield.
                 * @default 0.05
                 */
                breakChance?: number;
                /**
                 * @description It gives up on a chase that takes longer than this.
                 * @default 15
                 */
                seekSeconds?: number;
                /**
                 * Format: int64
                 * @description It gives up on a walk on which it is stuck this often.
                 * @default 3
                 */
                giveUpAfter?: number;
                /**
                 * @description How often an idle creature considers starting by itself.
                 * @default 1
                 */
                thinkSeconds?: number;
                /**
                 * @description Whether a creature that dies is replaced by a new one of its species and personality.
                 * @default false
                 */
                respawn?: boolean;
                /**
                 * @description How long after the death that happens.
                 * @default 30
                 */
                respawnSeconds?: number;
                /**
                 * @description The reasons for a removal that count as a death.
                 * @default [
                 *       "killed",
                 *       "starved"
                 *     ]
                 */
                respawnReasons?: string[];
            };
            collision?: {
                /** @description Of its body. */
                radius?: number;
                /**
                 * @description Bodies give way to each other, and overlap by at most a fifth.
                 * @default true
                 */
                separate?: boolean;
            };
            navigation?: {
                /**
                 * Format: int64
                 * @description Once the searches of a tick have visited about this many corners, the others wait for the next.
                 * @default 4000
                 */
                searchBudget?: number;
                /**
                 * @description How long it waits behind others without getting nearer, before it can be called stuck.
                 * @default 60
                 */
                queueSeconds?: number;
            };
            perception?: {
                /** @description How far it sees. */
                range?: number;
                /** @description The whole angle that it sees, half to each side of its heading. */
                fieldOfView?: number;
                /**
                 * @description How long a watcher remembers one that it has lost.
                 * @default 10
                 */
                memorySeconds?: number;
                /**
                 * Format: int64
                 * @description The most that a watcher keeps in mind: the nearest of those in sight, then the last that it has lost.
                 * @default 100
                 */
                memorySize?: number;
                /**
                 * @description The height of the eyes, in a world without stance.
                 * @default 1.6
                 */
                eyeHeight?: number;
                /**
                 * @description The height of the body, in a world without stance.
                 * @default 1.8
                 */
                bodyHeight?: number;
            };
            steering?: {
                /**
                 * @description A pursuer has reached its target at this distance, and a patrol its point.
                 * @default 1.5
                 */
                reach?: number;
                /**
                 * @description How far ahead it works out where another will be. With 0 it heads straight for it.
                 * @default 10
                 */
                lookAheadSeconds?: number;
                /**
                 * @description How far an evader keeps from its target.
                 * @default 15
                 */
                evadeDistance?: number;
                /**
                 * @description Those of a flock that are within this distance are neighbours.
                 * @default 12
                 */
                flockRadius?: number;
                /**
                 * @description How hard it turns from a neighbour one unit off.
                 * @default 2
                 */
                separation?: number;
                /**
                 * @description How hard it turns to its neighbours' mean heading.
                 * @default 2
                 */
                alignment?: number;
                /**
                 * @description How hard it turns to their middle, for each unit of distance.
                 * @default 0.4
                 */
                cohesion?: number;
            };
        };
        SleepEndedEvent: {
            /** @constant */
            type: "sleep.ended";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Wakes a sleeper as an attack would.
         * @example {
         *       "type": "sleep.interrupt",
         *       "creature": 1
         *     }
         */
        SleepInterruptCommand: {
            /** @constant */
            type: "sleep.interrupt";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        SleepInterruptedEvent: {
            /** @constant */
            type: "sleep.interrupted";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Puts a creature to sleep at any energy, for a random time unless one is given.
         * @example {
         *       "type": "sleep.start",
         *       "creature": 1,
         *       "seconds": 20
         *     }
         */
        SleepStartCommand: {
            /** @constant */
            type: "sleep.start";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            seconds?: number;
        };
        SleepStartedEvent: {
            /** @constant */
            type: "sleep.started";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /** @description New or changed species, with traits by plugin. */
        SpeciesTable: {
            [key: string]: {
                color?: string;
                maxHp?: number;
                movement?: {
                    /** @description Times speedScale, its walking speed. */
                    speedStat?: number;
                    /** @description The width of the square in which it picks a target. */
                    wanderRange?: number;
                    /** @description Its shortest pause between walks. */
                    pauseMin?: number;
                    /** @description Its longest pause between walks. */
                    pauseMax?: number;
                    /** @description How fast it can turn. */
                    turnRate?: number;
                    /** @description How fast it gains speed. */
                    acceleration?: number;
                    /** @description How fast it sheds speed. */
                    deceleration?: number;
                };
                avoidance?: {
                    /** @description How much it feels the pushes. 0 is not at all. */
                    weight?: number;
                };
                flee?: {
                    /** @description Its speed factor in a sprint, before the wobble. */
                    sprintSpeed?: number;
                    /** @description Its speed factor while scared but not sprinting. */
                    scaredSpeed?: number;
                    /** @description Its turn factor in a sprint: 2.5 rad/s become 6. */
                    sprintTurn?: number;
                    /** @description At 1, nothing scares it. */
                    fearless?: number;
                };
                energy?: {
                    /** @description The energy it spends at rest. */
                    drain?: number;
                };
                sleep?: {
                    /** @description It falls asleep below this energy. */
                    threshold?: number;
                    /** @description Its shortest sleep. */
                    minSeconds?: number;
                    /** @description Its longest sleep. */
                    maxSeconds?: number;
                    /** @description The energy it regains in its sleep. */
                    energyRegen?: number;
                    /** @description The HP it regains in its sleep. */
                    hpRegen?: number;
                };
                stance?: Record<string, never>;
                hunger?: {
                    /** @description How fast its hunger grows. */
                    rate?: number;
                    /** @description From this level on it looks for food. */
                    threshold?: number;
                    /** @description How far away it finds food. */
                    searchRadius?: number;
                    /** @description The HP it loses while starving. */
                    starvationDamage?: number;
                };
                gathering?: {
                    /** @description It gathers by itself until it has this much. */
                    woodWanted?: number;
                    /** @description It gathers by itself until it has this much. */
                    stoneWanted?: number;
                    /** @description It gathers by itself until it has this much. */
                    herbsWanted?: number;
                    /** @description How far away it finds a source. */
                    searchRadius?: number;
                    /** @description Its mean pause between trips. Each is drawn from 0 to twice this. */
                    restSeconds?: number;
                };
                crafting?: {
                    /** @description It crafts by itself until it has this many. */
                    bladesWanted?: number;
                    /** @description It crafts by itself until it has this many. */
                    shieldsWanted?: number;
                    /** @description It crafts by itself until it has this many. */
                    potionsWanted?: number;
                    /** @description Below this share of its maxHp it drinks a potion. */
                    drinkBelow?: number;
                };
                combat?: {
                    /** @description The mean damage of its blow, unarmed and at full energy. */
                    attack?: number;
                    /** @description The time between its blows. */
                    strikeSeconds?: number;
                    /** @description How far away it notices others. */
                    noticeRadius?: number;
                    /** @description The chance that it attacks a creature that it meets. */
                    aggression?: number;
                    /** @description The chance that it attacks a sleeper that it meets. */
                    opportunism?: number;
                    /** @description The chance that it runs from a waking creature that it meets and does not attack. */
                    timidity?: number;
                    /** @description A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight. */
                    yieldBelow?: number;
                };
                collision?: {
                    /** @description Of its body. */
                    radius?: number;
                };
                navigation?: Record<string, never>;
                perception?: {
                    /** @description How far it sees. */
                    range?: number;
                    /** @description The whole angle that it sees, half to each side of its heading. */
                    fieldOfView?: number;
                };
                steering?: Record<string, never>;
            };
        };
        StanceBlockedEvent: {
            /** @constant */
            type: "stance.blocked";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            wanted: "standing" | "crouching" | "prone";
        };
        StanceChangedEvent: {
            /** @constant */
            type: "stance.changed";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            from: "standing" | "crouching" | "prone";
            /** @enum {string} */
            to: "standing" | "crouching" | "prone";
        };
        /**
         * @description Presses or releases a stance key. A tap changes the base stance; a hold lowers the creature until it ends.
         * @example {
         *       "type": "stance.key",
         *       "creature": 1,
         *       "key": "crouch",
         *       "action": "tap"
         *     }
         */
        StanceKeyCommand: {
            /** @constant */
            type: "stance.key";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @enum {string} */
            key: "crouch" | "prone" | "jump";
            /**
             * @description cancel lets go of a key without a tap.
             * @enum {string}
             */
            action: "down" | "up" | "tap" | "cancel";
            /** @description With up: how long the key was down, measured at the keyboard. */
            heldMs?: number;
        };
        Stats: {
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /** Format: int64 */
            creatureCount: number;
            /** @description By dotted name. Empty if no creature passes the filters. */
            fields: {
                [key: string]: components<X>["schemas"]["Aggregate"];
            };
            /** @description How many there are of each type. */
            things: {
                [key: string]: number;
            };
            reports: (components<X>["schemas"]["Reports"] & X["reports"]);
            /** @description Mean milliseconds a tick in this epoch: in all, and by plugin. */
            timing: {
                /** Format: int64 */
                ticks: number;
                tickMs: number;
                pluginMs: {
                    [key: string]: number;
                };
            };
            /** @description Real time that the world could not catch up on. */
            lagSeconds: number;
            /** Format: int64 */
            historyBytes: number;
        };
        /**
         * @description Keeps away from another, and from where that is going.
         * @example {
         *       "type": "steering.evade",
         *       "creature": 1,
         *       "target": 2
         *     }
         */
        SteeringEvadeCommand: {
            /** @constant */
            type: "steering.evade";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            target: number;
            /** @description How far it keeps away. By default, the setting evadeDistance. */
            distance?: number;
        };
        /**
         * @description Moves as one with the others near it that have this order.
         * @example {
         *       "type": "steering.flock",
         *       "creature": 1
         *     }
         */
        SteeringFlockCommand: {
            /** @constant */
            type: "steering.flock";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Keeps a place beside another, given as if that faced +Z. By default it is 3 behind: z is −3.
         * @example {
         *       "type": "steering.follow",
         *       "creature": 1,
         *       "target": 2,
         *       "offset": {
         *         "x": 2,
         *         "z": -3
         *       }
         *     }
         */
        SteeringFollowCommand: {
            /** @constant */
            type: "steering.follow";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            target: number;
            offset?: {
                x: number;
                z: number;
            };
        };
        /**
         * @description Keeps halfway between two others.
         * @example {
         *       "type": "steering.interpose",
         *       "creature": 1,
         *       "a": 2,
         *       "b": 3
         *     }
         */
        SteeringInterposeCommand: {
            /** @constant */
            type: "steering.interpose";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            a: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            b: number;
        };
        SteeringLostTargetEvent: {
            /** @constant */
            type: "steering.lostTarget";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        /**
         * @description Walks from point to point, round and round. It leaves out a point that it cannot get to.
         * @example {
         *       "type": "steering.patrol",
         *       "creature": 1,
         *       "points": [
         *         {
         *           "x": -20,
         *           "z": 10
         *         },
         *         {
         *           "x": -20,
         *           "z": -20
         *         }
         *       ]
         *     }
         */
        SteeringPatrolCommand: {
            /** @constant */
            type: "steering.patrol";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            points: {
                x: number;
                z: number;
            }[];
            /** @description With false, it ends at the last point, in steering.reached. */
            loop?: boolean;
        };
        /**
         * @description Runs to where it can meet another. Ends in steering.reached or steering.lostTarget.
         * @example {
         *       "type": "steering.pursue",
         *       "creature": 1,
         *       "target": 2
         *     }
         */
        SteeringPursueCommand: {
            /** @constant */
            type: "steering.pursue";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            target: number;
            /** @description How near it must come. By default, the setting reach. */
            distance?: number;
        };
        SteeringReachedEvent: {
            /** @constant */
            type: "steering.reached";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            target?: number;
        };
        /**
         * @description Ends its order. It stands until movement.release, or the next order.
         * @example {
         *       "type": "steering.stop",
         *       "creature": 1
         *     }
         */
        SteeringStopCommand: {
            /** @constant */
            type: "steering.stop";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
        };
        SteeringWaypointEvent: {
            /** @constant */
            type: "steering.waypoint";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The place of the point in its route.
             */
            index: number;
        };
        StepOutcome: {
            id: string;
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /** @description Simulated seconds. */
            time: number;
            /**
             * Format: int64
             * @description Rises with each reset, restore, rewind, change of scenario and recovery from a crash.
             */
            epoch: number;
            /** @description One for each command. */
            results: components<X>["schemas"]["CommandResult"][];
            /** @description All since the last step. */
            events: (components<X>["schemas"]["Event"] | X["event"])[];
            /**
             * Format: int64
             * @description How many events were due before these, but are no longer kept.
             */
            missed: number;
            /** @description The reason, if a plugin ended the step. */
            stopped?: string;
            creatures?: (components<X>["schemas"]["Creature"] & X["creature"])[] | components<X>["schemas"]["Columns"];
            things?: (components<X>["schemas"]["Thing"] | X["thing"])[];
            nearby?: components<X>["schemas"]["Surroundings"][];
            /** @description One for each query. */
            queries?: (components<X>["schemas"]["QueryResult"] | X["answer"])[];
            reports?: (components<X>["schemas"]["Reports"] & X["reports"]);
            layers?: components<X>["schemas"]["Layers"];
        } | {
            id: string;
            error: components<X>["schemas"]["Fault"];
        };
        StepReply: {
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /** @description Simulated seconds. */
            time: number;
            /**
             * Format: int64
             * @description Rises with each reset, restore, rewind, change of scenario and recovery from a crash.
             */
            epoch: number;
            /** @description One for each command. */
            results: components<X>["schemas"]["CommandResult"][];
            /** @description All since the last step. */
            events: (components<X>["schemas"]["Event"] | X["event"])[];
            /**
             * Format: int64
             * @description How many events were due before these, but are no longer kept.
             */
            missed: number;
            /** @description The reason, if a plugin ended the step. */
            stopped?: string;
            creatures?: (components<X>["schemas"]["Creature"] & X["creature"])[] | components<X>["schemas"]["Columns"];
            things?: (components<X>["schemas"]["Thing"] | X["thing"])[];
            nearby?: components<X>["schemas"]["Surroundings"][];
            /** @description One for each query. */
            queries?: (components<X>["schemas"]["QueryResult"] | X["answer"])[];
            reports?: (components<X>["schemas"]["Reports"] & X["reports"]);
            layers?: components<X>["schemas"]["Layers"];
        };
        StepRequest: {
            /** @description Resets the world first. */
            reset?: boolean | components<X>["schemas"]["ResetRequest"];
            /** @description Carried out in order, before the first tick. */
            commands?: (components<X>["schemas"]["Command"] | X["command"])[];
            /**
             * Format: int64
             * @description 1 if not given. 0 acts and looks without advancing.
             */
            ticks?: number;
            observe?: components<X>["schemas"]["Observe"];
            /**
             * Format: int64
             * @description If the world is at another tick, the step is refused with tick_mismatch.
             */
            expectTick?: number;
            /**
             * Format: int64
             * @description If the world is in another epoch, the step is refused with epoch_mismatch.
             */
            expectEpoch?: number;
            /** @description A repeat gets the first reply again. */
            requestId?: string;
        };
        /** @description Around one creature, nearest first. */
        Surroundings: {
            /** Format: int64 */
            id: number;
            creatures: ((components<X>["schemas"]["Creature"] & X["creature"]) & components<X>["schemas"]["Offset"])[];
            things: ((components<X>["schemas"]["Thing"] | X["thing"]) & components<X>["schemas"]["Offset"])[];
            /** @description The distance is to the rim. */
            obstacles: (components<X>["schemas"]["Obstacle"] & components<X>["schemas"]["Offset"])[];
            /** @description If the world has any. The distance is to the face. */
            walls?: (components<X>["schemas"]["WallPoint"] & components<X>["schemas"]["Offset"])[];
        };
        Terrain: {
            /** @description The world reaches this far from its centre. */
            halfSize?: number;
            /** @description The band along the edge that creatures avoid. */
            edgeZone?: number;
            obstacles?: {
                /** @enum {string} */
                kind: "tree" | "rock" | "bush";
                x: number;
                z: number;
                radius: number;
            }[];
            ponds?: {
                x: number;
                z: number;
                radius: number;
            }[];
            ceilings?: {
                x: number;
                z: number;
                radius: number;
                clearance: number;
            }[];
            walls?: {
                points: {
                    x: number;
                    z: number;
                }[];
                /**
                 * @description Water stops walking, and not sight.
                 * @default wall
                 * @enum {string}
                 */
                kind?: "wall" | "water";
                /**
                 * @description It is a polygon, and not a line.
                 * @default false
                 */
                filled?: boolean;
                /**
                 * @description Of a line.
                 * @default 0.5
                 */
                thickness?: number;
                /** @default 3 */
                height?: number;
            }[];
            /** @description Rows of # (wall), ~ (water) and . (free). They advance along +Z, and all outside them is wall. */
            tiles?: {
                /** @description The corner of the first row's first cell. Centred if not given. */
                x?: number;
                z?: number;
                /** @description The side of a tile. 1 if not given. */
                cell?: number;
                rows?: string[];
            };
            /** @description How many more obstacles of each kind the seed places. */
            scatter?: {
                /** Format: int64 */
                tree?: number;
                /** Format: int64 */
                rock?: number;
                /** Format: int64 */
                bush?: number;
            };
        };
        /** @description What a plugin puts on the map. */
        Thing: components<X>["schemas"]["HungerFoodThing"] | components<X>["schemas"]["HungerSproutThing"] | components<X>["schemas"]["CollisionBarrierThing"];
        ThingList: {
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            things: (components<X>["schemas"]["Thing"] | X["thing"])[];
        };
        ThingType: {
            type: string;
            description?: string;
            color: string;
            radius: number;
            fields: components<X>["schemas"]["Field"][];
            jsonFields?: components<X>["schemas"]["JsonField"][];
        };
        /** @description The writable fields of its type. */
        ThingUpdate: {
            x?: number;
            z?: number;
            /** @description Its other end. */
            toX?: number;
            /** @description Its other end. */
            toZ?: number;
            /** @description An open barrier stops nothing. */
            open?: boolean;
            thickness?: number;
            height?: number;
        };
        /** @description A number that may differ by species and by personality. */
        Trait: {
            default: number;
            /**
             * Format: int64
             * @description The version of its plugin that added it.
             */
            since?: number;
            description?: string;
            min?: number;
            max?: number;
            unit?: string;
            species?: {
                [key: string]: number;
            };
            personalities?: {
                [key: string]: number;
            };
        };
        /** @description The nearest point of one straight edge. */
        WallPoint: {
            /** @enum {string} */
            kind: "wall" | "water";
            height: number;
            x: number;
            z: number;
        };
        World: {
            id: string;
            /** @enum {string} */
            status: "paused" | "running" | "failed";
            /**
             * Format: int64
             * @description Rises with each reset, restore, rewind, change of scenario and recovery from a crash.
             */
            epoch: number;
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /** @description Simulated seconds. */
            time: number;
            /**
             * Format: int64
             * @description Ticks in a simulated second.
             */
            tickRate: number;
            /** Format: int64 */
            seed: number;
            /** @description Simulated seconds in a real one, while it runs. */
            speed: number;
            /** Format: int64 */
            creatureCount: number;
            plugins: string[];
            /**
             * Format: int64
             * @description The earliest tick to which it can be rewound or forked.
             */
            oldestTick: number;
            /**
             * Format: int64
             * @description While it plays a recording: the tick at which that ends.
             */
            lastTick?: number;
            error?: components<X>["schemas"]["Fault"];
            /** @description What a stored world could not replay under new versions of its plugins. */
            upgrade?: {
                /** @description For people: the cause and the fix. */
                message: string;
                /**
                 * Format: int64
                 * @description The number of steps that the world has taken.
                 */
                tick: number;
                /** Format: int64 */
                lostTicks: number;
                /** Format: int64 */
                lostCommands: number;
            };
            /** @description It is set to run, but waits until it can be stored again. */
            halted?: boolean;
            /**
             * Format: int64
             * @description The worker thread that it lives on, if the server has any.
             */
            thread?: number;
        };
        /** @description Adds things, each with its type, its place and any of its writable fields. */
        WorldAddThingsCommand: {
            /** @constant */
            type: "world.addThings";
            things: ({
                /** @constant */
                type: "hunger.food";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "hunger.sprout";
                x: number;
                z: number;
            } | {
                /** @constant */
                type: "collision.barrier";
                x: number;
                z: number;
                /** @description Its other end. */
                toX?: number;
                /** @description Its other end. */
                toZ?: number;
                /** @description An open barrier stops nothing. */
                open?: boolean;
                thickness?: number;
                height?: number;
            })[];
        };
        WorldPluginsChangedEvent: {
            /** @constant */
            type: "world.pluginsChanged";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            removed: string[];
            replaced: string[];
        };
        /**
         * @description Removes a creature. Its id is never used again.
         * @example {
         *       "type": "world.remove",
         *       "creature": 1
         *     }
         */
        WorldRemoveCommand: {
            /** @constant */
            type: "world.remove";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @description Why it goes, such as "starved". */
            reason?: string;
        };
        /**
         * @description Removes a thing. Its id is never used again.
         * @example {
         *       "type": "world.removeThing",
         *       "thing": 1
         *     }
         */
        WorldRemoveThingCommand: {
            /** @constant */
            type: "world.removeThing";
            /**
             * Format: int64
             * @description The id of a thing.
             */
            thing: number;
        };
        WorldRemovedEvent: {
            /** @constant */
            type: "world.removed";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /** @description Why it goes, such as "starved". */
            reason?: string;
        };
        /** @description Adds creatures. What is left out is drawn by the seed. */
        WorldSpawnCommand: {
            /** @constant */
            type: "world.spawn";
            species: string;
            /** Format: int64 */
            count?: number;
            personality?: string;
            x?: number;
            z?: number;
            /** @description Radians from +Z toward +X. */
            heading?: number;
            /** @description At most the species' maxHp. */
            hp?: number;
            energy?: {
                /** @description The energy it has left. */
                level?: number;
            };
            stance?: {
                /**
                 * @description The stance it returns to. Taps change it.
                 * @enum {string}
                 */
                base?: "standing" | "crouching" | "prone";
            };
            hunger?: {
                /** @description How hungry it is. At 100 it starves. */
                level?: number;
            };
            gathering?: {
                /**
                 * Format: int64
                 * @description The wood that it carries.
                 */
                wood?: number;
                /**
                 * Format: int64
                 * @description The stone that it carries.
                 */
                stone?: number;
                /**
                 * Format: int64
                 * @description The herbs that it carries.
                 */
                herbs?: number;
            };
            crafting?: {
                /**
                 * Format: int64
                 * @description The blades that it has.
                 */
                blades?: number;
                /**
                 * Format: int64
                 * @description The shields that it has.
                 */
                shields?: number;
                /**
                 * Format: int64
                 * @description The potions that it has.
                 */
                potions?: number;
            };
            perception?: {
                /** @description It keeps a memory, and tells whom it spots and loses. */
                watching?: boolean;
            };
        };
        WorldSpawnedEvent: {
            /** @constant */
            type: "world.spawned";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            /**
             * Format: int64
             * @description The id of a creature.
             */
            parent?: number;
        };
        WorldStoppedEvent: {
            /** @constant */
            type: "world.stopped";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            reason: string;
        };
        WorldThingAddedEvent: {
            /** @constant */
            type: "world.thingAdded";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a thing.
             */
            thing: number;
            thingType: string;
        };
        WorldThingRemovedEvent: {
            /** @constant */
            type: "world.thingRemoved";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a thing.
             */
            thing: number;
            thingType: string;
        };
        WorldThingUpdatedEvent: {
            /** @constant */
            type: "world.thingUpdated";
            /**
             * Format: int64
             * @description The number of steps that the world has taken.
             */
            tick: number;
            /**
             * Format: int64
             * @description Rises with each event of a world.
             */
            seq: number;
            /**
             * Format: int64
             * @description The id of a thing.
             */
            thing: number;
            thingType: string;
        };
        /**
         * @description Sets writable fields of a creature.
         * @example {
         *       "type": "world.update",
         *       "creature": 1,
         *       "x": 10,
         *       "z": -4
         *     }
         */
        WorldUpdateCommand: {
            /** @constant */
            type: "world.update";
            /**
             * Format: int64
             * @description The id of a creature.
             */
            creature: number;
            x?: number;
            z?: number;
            /** @description Radians from +Z toward +X. */
            heading?: number;
            /** @description At most the species' maxHp. */
            hp?: number;
            energy?: {
                /** @description The energy it has left. */
                level?: number;
            };
            stance?: {
                /**
                 * @description The stance it returns to. Taps change it.
                 * @enum {string}
                 */
                base?: "standing" | "crouching" | "prone";
            };
            hunger?: {
                /** @description How hungry it is. At 100 it starves. */
                level?: number;
            };
            gathering?: {
                /**
                 * Format: int64
                 * @description The wood that it carries.
                 */
                wood?: number;
                /**
                 * Format: int64
                 * @description The stone that it carries.
                 */
                stone?: number;
                /**
                 * Format: int64
                 * @description The herbs that it carries.
                 */
                herbs?: number;
            };
            crafting?: {
                /**
                 * Format: int64
                 * @description The blades that it has.
                 */
                blades?: number;
                /**
                 * Format: int64
                 * @description The shields that it has.
                 */
                shields?: number;
                /**
                 * Format: int64
                 * @description The potions that it has.
                 */
                potions?: number;
            };
            perception?: {
                /** @description It keeps a memory, and tells whom it spots and loses. */
                watching?: boolean;
            };
        };
        /**
         * @description Moves a thing, or sets its writable fields.
         * @example {
         *       "type": "world.updateThing",
         *       "thing": 1,
         *       "x": 10,
         *       "z": -4
         *     }
         */
        WorldUpdateThingCommand: {
            /** @constant */
            type: "world.updateThing";
            x?: number;
            z?: number;
            /** @description Its other end. */
            toX?: number;
            /** @description Its other end. */
            toZ?: number;
            /** @description An open barrier stops nothing. */
            open?: boolean;
            thickness?: number;
            height?: number;
            /**
             * Format: int64
             * @description The id of a thing.
             */
            thing: number;
        };
    };
    responses: {
        /**
         * @description An error. After a 4xx nothing has changed, apart from plugin_failed.
         *
         *     | status | code | meaning |
         *     |---|---|---|
         *     | 400 | `invalid_argument` | An argument is of the wrong type or out of range. |
         *     | 400 | `invalid_body` | The body cannot be read as JSON or YAML. |
         *     | 400 | `invalid_command` | A command is malformed: its type, a key or a value is wrong. |
         *     | 400 | `invalid_filter` | A filter names something that the world does not have. |
         *     | 400 | `invalid_plugin` | A plugin is declared wrongly, or the plugins of a world do not fit together. |
         *     | 400 | `invalid_query` | A query is malformed: its type, a key or a value is wrong. |
         *     | 400 | `invalid_recording` | The bytes are not a recording, or are damaged. |
         *     | 400 | `invalid_request` | The request is not well-formed HTTP. |
         *     | 400 | `invalid_scenario` | A scenario has an unknown key, a bad value or values that contradict each other. |
         *     | 400 | `invalid_snapshot` | The bytes are not a snapshot, or are damaged. |
         *     | 400 | `format_too_new` | The data was written by a newer release, or by a newer version of a plugin. |
         *     | 400 | `plugin_missing` | A plugin is named, but its code is not in the catalog. |
         *     | 400 | `limit_exceeded` | The request is above one of the server's limits. |
         *     | 400 | `creature_limit` | The world would have more creatures than its maxCreatures. |
         *     | 401 | `unauthorized` | The token is missing or wrong, or its player has ended. |
         *     | 403 | `view_only` | The view token was used for a write. |
         *     | 403 | `forbidden` | A player's token does not allow it. |
         *     | 403 | `host_not_allowed` | The Host header is neither loopback nor allowed. |
         *     | 403 | `origin_not_allowed` | The Origin header is neither loopback nor allowed. |
         *     | 404 | `route_not_found` | No route has this path. |
         *     | 404 | `world_not_found` | No world has this id. |
         *     | 404 | `creature_not_found` | No creature has this id. |
         *     | 404 | `player_not_found` | The world has no player with this id. |
         *     | 404 | `thing_not_found` | No thing has this id. |
         *     | 404 | `layer_not_found` | The world shows no layer of this name. |
         *     | 405 | `method_not_allowed` | The path exists, but not with this method. |
         *     | 408 | `request_timeout` | The request took too long to arrive. |
         *     | 409 | `command_refused` | A route that stands for one command had it turned down. |
         *     | 409 | `epoch_mismatch` | The world is not in expectEpoch. |
         *     | 409 | `plugin_failed` | A hook threw. The world it ran in has failed. |
         *     | 409 | `replay_mismatch` | A replay gave another state than the one that was recorded. |
         *     | 409 | `tick_mismatch` | The world is not at expectTick. |
         *     | 409 | `tick_not_kept` | The tick is older than the world's oldestTick, or has not happened yet. |
         *     | 409 | `version_changed` | The past was recorded under another version of the core or of a plugin. |
         *     | 409 | `world_exists` | A fork was given the id of a world that exists. |
         *     | 409 | `world_failed` | The world failed earlier, and cannot go on. |
         *     | 409 | `world_running` | The world runs on the clock, so it cannot be stepped. Pause it first. |
         *     | 413 | `body_too_large` | The body is above one of the server's limits. |
         *     | 415 | `unsupported_media_type` | The route cannot read a body of this Content-Type. |
         *     | 426 | `upgrade_required` | The path is that of a WebSocket, and the request is no upgrade. |
         *     | 429 | `too_many_requests` | One address sent more than maxRequestsPerSecond. |
         *     | 429 | `too_many_sockets` | The server has maxSockets open already. |
         *     | 429 | `server_busy` | Requests that wait, or replies that are not yet read, fill maxPendingBytes. |
         *     | 429 | `too_many_views` | The views of open sockets fill maxViewBytes. |
         *     | 429 | `world_busy` | Too many writes are waiting for this world. |
         *     | 431 | `headers_too_large` | The URL and headers are too long. |
         *     | 500 | `internal_error` | A fault in the server itself. Its log has the details. |
         *     | 500 | `storage_damaged` | The data folder holds something that cannot be read. |
         *     | 503 | `shutting_down` | The server is stopping. |
         *     | 503 | `thread_failed` | The world's thread has died. A write that was under way may or may not have happened. |
         *     | 503 | `storage_locked` | Another server is using the data folder. |
         *     | 507 | `storage_failed` | The data folder cannot be written, as when the disk is full. The write did not happen. |
         */
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components<X>["schemas"]["Problem"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations<X extends Additions = NoAdditions> {
    listWorlds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Every world of this server. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        worlds: components<X>["schemas"]["World"][];
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    createWorld: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "extends": "meadow",
                 *       "seed": 7
                 *     }
                 */
                "application/json": components<X>["schemas"]["Scenario"];
                "application/yaml": components<X>["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description The new world, paused. */
            201: {
                headers: {
                    /** @description The path of the world. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The world. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    putWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "extends": "meadow",
                 *       "seed": 7
                 *     }
                 */
                "application/json": components<X>["schemas"]["Scenario"];
                "application/yaml": components<X>["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description The new world, paused. */
            201: {
                headers: {
                    /** @description The path of the world. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    deleteWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    controlWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "status": "running",
                 *       "speed": 2
                 *     }
                 */
                "application/json": components<X>["schemas"]["ControlRequest"];
            };
        };
        responses: {
            /** @description The world. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    resetWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "seed": 7
                 *     }
                 */
                "application/json": components<X>["schemas"]["ResetRequest"];
            };
        };
        responses: {
            /** @description The world. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getScenario: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The scenario as resolved. It makes the same world again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["ResolvedScenario"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    changeScenario: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "terrain": {
                 *         "scatter": {
                 *           "tree": 200
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components<X>["schemas"]["ScenarioChanges"];
                "application/yaml": components<X>["schemas"]["ScenarioChanges"];
            };
        };
        responses: {
            /** @description The world. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    stepWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "commands": [
                 *         {
                 *           "type": "world.update",
                 *           "creature": 1,
                 *           "x": 10,
                 *           "z": -20
                 *         }
                 *       ],
                 *       "ticks": 60,
                 *       "observe": {
                 *         "ids": [
                 *           1
                 *         ],
                 *         "fields": [
                 *           "x",
                 *           "z"
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components<X>["schemas"]["StepRequest"];
            };
        };
        responses: {
            /** @description The world after the last tick. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["StepReply"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    stepWorlds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "worlds": [
                 *         {
                 *           "id": "example",
                 *           "reset": {
                 *             "seed": 7
                 *           },
                 *           "ticks": 10,
                 *           "observe": {
                 *             "ids": [
                 *               1
                 *             ],
                 *             "fields": [
                 *               "x",
                 *               "z"
                 *             ]
                 *           }
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components<X>["schemas"]["BatchRequest"];
            };
        };
        responses: {
            /** @description An outcome for each world, in the order asked. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["BatchReply"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    sendCommands: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "commands": [
                 *         {
                 *           "type": "world.update",
                 *           "creature": 1,
                 *           "x": 10,
                 *           "z": -20
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components<X>["schemas"]["CommandsRequest"];
            };
        };
        responses: {
            /** @description A result for each command. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["CommandsReply"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    listCreatures: {
        parameters: {
            query?: {
                /** @description Dotted names, or a plugin's name for all of its fields. The id always comes. */
                fields?: X["fieldName"][];
                /** @description Only these creatures. */
                ids?: number[];
                /** @description Only creatures of these species. */
                species?: string[];
                /** @description Only creatures with one of these personalities. */
                personality?: string[];
                /** @description Only what is within minX, minZ, maxX, maxZ. */
                area?: number[];
                /** @description With radius: only what is that near to this creature. */
                follow?: number;
                /** @description Goes with follow. */
                radius?: number;
                /** @description Only things of these types. */
                things?: X["thingName"][];
                /** @description Only events of these types. */
                events?: X["eventName"][];
                /** @description An object for each creature, or a list for each dotted name. */
                layout?: "rows" | "columns";
                /** @description The most on one page. 1,000 if not given. */
                limit?: number;
                /** @description The last id of the page before. */
                after?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, in id order. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["CreaturePage"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    spawnCreatures: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "species": "embrix",
                 *       "count": 3
                 *     }
                 */
                "application/json": (components<X>["schemas"]["NewCreature"] & X["writable"]);
            };
        };
        responses: {
            /** @description Their ids. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ids: number[];
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getCreature: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
                /**
                 * @description The id of a creature.
                 * @example 1
                 */
                creature: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The creature. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": (components<X>["schemas"]["Creature"] & X["creature"]);
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    removeCreature: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
                /**
                 * @description The id of a creature.
                 * @example 1
                 */
                creature: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone, and its id is never used again. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    updateCreature: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
                /**
                 * @description The id of a creature.
                 * @example 1
                 */
                creature: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "x": 10,
                 *       "z": -20
                 *     }
                 */
                "application/json": (components<X>["schemas"]["CreatureUpdate"] & X["writable"]);
            };
        };
        responses: {
            /** @description The creature. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": (components<X>["schemas"]["Creature"] & X["creature"]);
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    listThings: {
        parameters: {
            query?: {
                /** @description Dotted names, or a plugin's name for all of its fields. The id always comes. */
                fields?: X["fieldName"][];
                /** @description Only these creatures. */
                ids?: number[];
                /** @description Only creatures of these species. */
                species?: string[];
                /** @description Only creatures with one of these personalities. */
                personality?: string[];
                /** @description Only what is within minX, minZ, maxX, maxZ. */
                area?: number[];
                /** @description With radius: only what is that near to this creature. */
                follow?: number;
                /** @description Goes with follow. */
                radius?: number;
                /** @description Only things of these types. */
                things?: X["thingName"][];
                /** @description Only events of these types. */
                events?: X["eventName"][];
                /** @description An object for each creature, or a list for each dotted name. */
                layout?: "rows" | "columns";
            };
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The things, in id order. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["ThingList"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    addThings: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "things": [
                 *         {
                 *           "type": "hunger.food",
                 *           "x": 10,
                 *           "z": -20
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components<X>["schemas"]["NewThings"];
            };
        };
        responses: {
            /** @description Their ids. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ids: number[];
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getThing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
                /**
                 * @description The id of a thing.
                 * @example 1
                 */
                thing: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The thing. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": (components<X>["schemas"]["Thing"] | X["thing"]);
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    removeThing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
                /**
                 * @description The id of a thing.
                 * @example 1
                 */
                thing: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone, and its id is never used again. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    updateThing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
                /**
                 * @description The id of a thing.
                 * @example 1
                 */
                thing: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "x": 10,
                 *       "z": -20
                 *     }
                 */
                "application/json": components<X>["schemas"]["ThingUpdate"];
            };
        };
        responses: {
            /** @description The thing. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": (components<X>["schemas"]["Thing"] | X["thing"]);
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    queryWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "queries": []
                 *     }
                 */
                "application/json": components<X>["schemas"]["QueryRequest"];
            };
        };
        responses: {
            /** @description A result for each query. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["QueryReply"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getLayer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
                /** @description Such as `eco.grass`. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The layer. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["Layer"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Only events with a higher seq. */
                after?: number;
                /** @description The most in one reply. */
                limit?: number;
                /** @description Only events of these types. */
                events?: X["eventName"][];
            };
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The events that are still kept, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["EventPage"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getStats: {
        parameters: {
            query?: {
                /** @description Dotted names, or a plugin's name for all of its fields. The id always comes. */
                fields?: X["fieldName"][];
                /** @description Only these creatures. */
                ids?: number[];
                /** @description Only creatures of these species. */
                species?: string[];
                /** @description Only creatures with one of these personalities. */
                personality?: string[];
                /** @description Only what is within minX, minZ, maxX, maxZ. */
                area?: number[];
                /** @description With radius: only what is that near to this creature. */
                follow?: number;
                /** @description Goes with follow. */
                radius?: number;
                /** @description Only things of these types. */
                things?: X["thingName"][];
                /** @description Only events of these types. */
                events?: X["eventName"][];
                /** @description An object for each creature, or a list for each dotted name. */
                layout?: "rows" | "columns";
                /** @description Reports to add: dotted names, or a plugin's name for all of its own. */
                reports?: X["reportName"][];
            };
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Figures for the creatures that pass the filters, and the reports. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["Stats"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getHash: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Equal states have equal hashes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: int64
                         * @description The number of steps that the world has taken.
                         */
                        tick: number;
                        hash: string;
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getSnapshot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A snapshot, which every later release can load. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": Uint8Array;
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    restoreSnapshot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": Uint8Array;
            };
        };
        responses: {
            /** @description The new world, paused. */
            201: {
                headers: {
                    /** @description The path of the world. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getRecording: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A recording, with hashes along the way. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": Uint8Array;
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    openRecording: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": Uint8Array;
            };
        };
        responses: {
            /** @description The new world, paused. */
            201: {
                headers: {
                    /** @description The path of the world. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    forkWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "id": "what-if",
                 *       "tick": 0
                 *     }
                 */
                "application/json": components<X>["schemas"]["ForkRequest"];
                "application/yaml": components<X>["schemas"]["ForkRequest"];
            };
        };
        responses: {
            /** @description The new world, paused. */
            201: {
                headers: {
                    /** @description The path of the world. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    rewindWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "tick": 0
                 *     }
                 */
                "application/json": components<X>["schemas"]["RewindRequest"];
            };
        };
        responses: {
            /** @description The world. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["World"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    listPlayers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example default
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The players, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        players: components<X>["schemas"]["Player"][];
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    addPlayer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "creatures": [
                 *         1
                 *       ],
                 *       "commands": [
                 *         "world.update"
                 *       ]
                 *     }
                 */
                "application/json": components<X>["schemas"]["PlayerRequest"];
            };
        };
        responses: {
            /** @description Its id, and its token, which is not shown again. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["NewPlayer"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    removePlayer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
                /** @description The id of a player. */
                player: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Its token no longer works, and its sockets are closed. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    changePlayer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The id of a world.
                 * @example example
                 */
                id: string;
                /** @description The id of a player. */
                player: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "creatures": [
                 *         2
                 *       ],
                 *       "radius": 40
                 *     }
                 */
                "application/json": components<X>["schemas"]["PlayerRequest"];
            };
        };
        responses: {
            /** @description The player. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["Player"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getServer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The server. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["Server"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    listPlugins: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All that a scenario can turn on, with what each declares. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components<X>["schemas"]["PluginList"];
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    listScenarios: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What `extends` can name. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        scenarios: {
                            name: string;
                            description: string;
                            scenario: components<X>["schemas"]["Scenario"];
                        }[];
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It does. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        status: "ok";
                        /** @description The error code that writes get at present: `storage_failed`. */
                        trouble?: string;
                    };
                };
            };
            400: components<X>["responses"]["Problem"];
            default: components<X>["responses"]["Problem"];
        };
    };
}
