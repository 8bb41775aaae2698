openapi: 3.1.0
info:
  title: Wildtick
  version: 0.2.0
  description: >-
    A deterministic creature simulation. Create a world from a scenario, send it commands, step it or let it run, and
    read what happens. The WebSocket at `/v1/worlds/{id}/stream` is described in the package's asyncapi.yaml.


    Requests are checked strictly: an unknown key is refused, and nothing is coerced. Replies may gain keys, events and
    labels, so pass over those that you do not know.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: .
    description: The server that this document came from.
security:
  - {}
  - token: []
tags:
  - name: Worlds
    description: Create, run, change and delete worlds.
  - name: Stepping
    description: Send commands, and advance paused worlds.
  - name: Creatures
    description: List, add, change and remove creatures.
  - name: Things
    description: List, add, change and remove things.
  - name: Readings
    description: Look at a world. No reading changes it.
  - name: History
    description: Save, restore, fork and rewind worlds.
  - name: Players
    description: Give people their own creatures and their own view.
  - name: Server
    description: What this server offers.
paths:
  /v1/worlds:
    get:
      operationId: listWorlds
      summary: List the worlds
      tags:
        - Worlds
      responses:
        "200":
          description: Every world of this server.
          content:
            application/json:
              schema:
                type: object
                required:
                  - worlds
                properties:
                  worlds:
                    type: array
                    items:
                      $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    post:
      operationId: createWorld
      summary: Create a world under a new id
      tags:
        - Worlds
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Scenario"
            example:
              extends: meadow
              seed: 7
          application/yaml:
            schema:
              $ref: "#/components/schemas/Scenario"
      responses:
        "201":
          description: The new world, paused.
          headers:
            Location:
              schema:
                type: string
              description: The path of the world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}:
    put:
      operationId: putWorld
      summary: Create or replace the world of this id
      tags:
        - Worlds
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Scenario"
            example:
              extends: meadow
              seed: 7
          application/yaml:
            schema:
              $ref: "#/components/schemas/Scenario"
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: The new world, paused.
          headers:
            Location:
              schema:
                type: string
              description: The path of the world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    get:
      operationId: getWorld
      summary: Get a world
      tags:
        - Worlds
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    patch:
      operationId: controlWorld
      summary: Run or pause a world, or set its speed
      tags:
        - Worlds
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ControlRequest"
            example:
              status: running
              speed: 2
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      operationId: deleteWorld
      summary: Delete a world and its history
      tags:
        - Worlds
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "204":
          description: It is gone.
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/reset:
    post:
      operationId: resetWorld
      summary: Start a world again
      tags:
        - Worlds
      description: "As if it were newly created from its present scenario: paused, at tick 0 and without history."
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ResetRequest"
            example:
              seed: 7
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/scenario:
    get:
      operationId: getScenario
      summary: Get a world's scenario
      tags:
        - Worlds
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The scenario as resolved. It makes the same world again.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ResolvedScenario"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    patch:
      operationId: changeScenario
      summary: Change the plugins, settings, species, personalities or terrain of a live world
      tags:
        - Worlds
      description: State carries over by name, and the epoch rises. A refused change leaves the world as it was.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ScenarioChanges"
            example:
              terrain:
                scatter:
                  tree: 200
          application/yaml:
            schema:
              $ref: "#/components/schemas/ScenarioChanges"
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/step:
    post:
      operationId: stepWorld
      summary: Act, advance and look, in one call
      tags:
        - Stepping
      description: The world must be paused. With `observe`, the reply has its creatures and things.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StepRequest"
            example:
              commands:
                - type: world.update
                  creature: 1
                  x: 10
                  z: -20
              ticks: 60
              observe:
                ids:
                  - 1
                fields:
                  - x
                  - z
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The world after the last tick.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StepReply"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/step:
    post:
      operationId: stepWorlds
      summary: Step many worlds in one call
      tags:
        - Stepping
      description: A world that refuses its part gets an `error`, and the others are stepped all the same.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BatchRequest"
            example:
              worlds:
                - id: example
                  reset:
                    seed: 7
                  ticks: 10
                  observe:
                    ids:
                      - 1
                    fields:
                      - x
                      - z
      responses:
        "200":
          description: An outcome for each world, in the order asked.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BatchReply"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/commands:
    post:
      operationId: sendCommands
      summary: Send commands
      tags:
        - Stepping
      description: They apply between two ticks. A malformed command refuses the batch, and then none is applied.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CommandsRequest"
            example:
              commands:
                - type: world.update
                  creature: 1
                  x: 10
                  z: -20
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: A result for each command.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CommandsReply"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/creatures:
    get:
      operationId: listCreatures
      summary: List creatures
      tags:
        - Creatures
      parameters:
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: fields
          required: false
          description: Dotted names, or a plugin's name for all of its fields. The id always comes.
          explode: false
        - schema:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: The id of a creature.
              x-creature: true
              format: int64
            maxItems: 10000000
          in: query
          name: ids
          required: false
          description: Only these creatures.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: species
          required: false
          description: Only creatures of these species.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: personality
          required: false
          description: Only creatures with one of these personalities.
          explode: false
        - schema:
            type: array
            items:
              type: number
              minimum: -1000000
              maximum: 1000000
            minItems: 4
            maxItems: 4
          in: query
          name: area
          required: false
          description: Only what is within minX, minZ, maxX, maxZ.
          explode: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            x-creature: true
            format: int64
          in: query
          name: follow
          required: false
          description: "With radius: only what is that near to this creature."
          explode: false
        - schema:
            type: number
            minimum: 0
            maximum: 1000000
          in: query
          name: radius
          required: false
          description: Goes with follow.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: things
          required: false
          description: Only things of these types.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: events
          required: false
          description: Only events of these types.
          explode: false
        - schema:
            type: string
            enum:
              - rows
              - columns
          in: query
          name: layout
          required: false
          description: An object for each creature, or a list for each dotted name.
          explode: false
        - schema:
            type: integer
            minimum: 1
            format: int64
          in: query
          name: limit
          required: false
          description: The most on one page. 1,000 if not given.
          explode: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            format: int64
          in: query
          name: after
          required: false
          description: The last id of the page before.
          explode: false
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: A page, in id order.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreaturePage"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    post:
      operationId: spawnCreatures
      summary: Add creatures
      tags:
        - Creatures
      description: The same as the command `world.spawn`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewCreature"
            example:
              species: embrix
              count: 3
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: Their ids.
          content:
            application/json:
              schema:
                type: object
                required:
                  - ids
                properties:
                  ids:
                    type: array
                    items:
                      type: integer
                      format: int64
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/creatures/{creature}:
    get:
      operationId: getCreature
      summary: Get a creature
      tags:
        - Creatures
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            x-creature: true
            format: int64
          example: 1
          in: path
          name: creature
          required: true
          description: The id of a creature.
      responses:
        "200":
          description: The creature.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Creature"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    patch:
      operationId: updateCreature
      summary: Set writable fields of a creature
      tags:
        - Creatures
      description: The same as the command `world.update`.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CreatureUpdate"
            example:
              x: 10
              z: -20
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            x-creature: true
            format: int64
          example: 1
          in: path
          name: creature
          required: true
          description: The id of a creature.
      responses:
        "200":
          description: The creature.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Creature"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      operationId: removeCreature
      summary: Remove a creature
      tags:
        - Creatures
      description: The same as the command `world.remove`.
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            x-creature: true
            format: int64
          example: 1
          in: path
          name: creature
          required: true
          description: The id of a creature.
      responses:
        "204":
          description: It is gone, and its id is never used again.
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/things:
    get:
      operationId: listThings
      summary: List things
      tags:
        - Things
      description: The filters that narrow things are `things`, `area`, and `follow` with `radius`.
      parameters:
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: fields
          required: false
          description: Dotted names, or a plugin's name for all of its fields. The id always comes.
          explode: false
        - schema:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: The id of a creature.
              x-creature: true
              format: int64
            maxItems: 10000000
          in: query
          name: ids
          required: false
          description: Only these creatures.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: species
          required: false
          description: Only creatures of these species.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: personality
          required: false
          description: Only creatures with one of these personalities.
          explode: false
        - schema:
            type: array
            items:
              type: number
              minimum: -1000000
              maximum: 1000000
            minItems: 4
            maxItems: 4
          in: query
          name: area
          required: false
          description: Only what is within minX, minZ, maxX, maxZ.
          explode: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            x-creature: true
            format: int64
          in: query
          name: follow
          required: false
          description: "With radius: only what is that near to this creature."
          explode: false
        - schema:
            type: number
            minimum: 0
            maximum: 1000000
          in: query
          name: radius
          required: false
          description: Goes with follow.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: things
          required: false
          description: Only things of these types.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: events
          required: false
          description: Only events of these types.
          explode: false
        - schema:
            type: string
            enum:
              - rows
              - columns
          in: query
          name: layout
          required: false
          description: An object for each creature, or a list for each dotted name.
          explode: false
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The things, in id order.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ThingList"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    post:
      operationId: addThings
      summary: Add things
      tags:
        - Things
      description: The same as the command `world.addThings`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewThings"
            example:
              things:
                - type: hunger.food
                  x: 10
                  z: -20
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: Their ids.
          content:
            application/json:
              schema:
                type: object
                required:
                  - ids
                properties:
                  ids:
                    type: array
                    items:
                      type: integer
                      format: int64
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/things/{thing}:
    get:
      operationId: getThing
      summary: Get a thing
      tags:
        - Things
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            format: int64
          example: 1
          in: path
          name: thing
          required: true
          description: The id of a thing.
      responses:
        "200":
          description: The thing.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Thing"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    patch:
      operationId: updateThing
      summary: Move a thing, or set its writable fields
      tags:
        - Things
      description: The same as the command `world.updateThing`.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ThingUpdate"
            example:
              x: 10
              z: -20
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            format: int64
          example: 1
          in: path
          name: thing
          required: true
          description: The id of a thing.
      responses:
        "200":
          description: The thing.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Thing"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      operationId: removeThing
      summary: Remove a thing
      tags:
        - Things
      description: The same as the command `world.removeThing`.
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            format: int64
          example: 1
          in: path
          name: thing
          required: true
          description: The id of a thing.
      responses:
        "204":
          description: It is gone, and its id is never used again.
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/query:
    post:
      operationId: queryWorld
      summary: Ask plugins questions
      tags:
        - Readings
      description: All are answered at one tick, and none changes the world. The view token may ask.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/QueryRequest"
            example:
              queries: []
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: A result for each query.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/QueryReply"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/layers/{name}:
    get:
      operationId: getLayer
      summary: Get the values of a layer
      tags:
        - Readings
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: string
          in: path
          name: name
          required: true
          description: Such as `eco.grass`.
      responses:
        "200":
          description: The layer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Layer"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/events:
    get:
      operationId: listEvents
      summary: List recent events
      tags:
        - Readings
      parameters:
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            format: int64
          in: query
          name: after
          required: false
          description: Only events with a higher seq.
          explode: false
        - schema:
            type: integer
            minimum: 1
            format: int64
          in: query
          name: limit
          required: false
          description: The most in one reply.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: events
          required: false
          description: Only events of these types.
          explode: false
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The events that are still kept, oldest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventPage"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/stats:
    get:
      operationId: getStats
      summary: Get aggregates, and the time that each plugin takes
      tags:
        - Readings
      parameters:
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: fields
          required: false
          description: Dotted names, or a plugin's name for all of its fields. The id always comes.
          explode: false
        - schema:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: The id of a creature.
              x-creature: true
              format: int64
            maxItems: 10000000
          in: query
          name: ids
          required: false
          description: Only these creatures.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: species
          required: false
          description: Only creatures of these species.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: personality
          required: false
          description: Only creatures with one of these personalities.
          explode: false
        - schema:
            type: array
            items:
              type: number
              minimum: -1000000
              maximum: 1000000
            minItems: 4
            maxItems: 4
          in: query
          name: area
          required: false
          description: Only what is within minX, minZ, maxX, maxZ.
          explode: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            x-creature: true
            format: int64
          in: query
          name: follow
          required: false
          description: "With radius: only what is that near to this creature."
          explode: false
        - schema:
            type: number
            minimum: 0
            maximum: 1000000
          in: query
          name: radius
          required: false
          description: Goes with follow.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: things
          required: false
          description: Only things of these types.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: events
          required: false
          description: Only events of these types.
          explode: false
        - schema:
            type: string
            enum:
              - rows
              - columns
          in: query
          name: layout
          required: false
          description: An object for each creature, or a list for each dotted name.
          explode: false
        - schema:
            type: array
            items:
              type: string
            maxItems: 1000
          in: query
          name: reports
          required: false
          description: "Reports to add: dotted names, or a plugin's name for all of its own."
          explode: false
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: Figures for the creatures that pass the filters, and the reports.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Stats"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/hash:
    get:
      operationId: getHash
      summary: Get the hash of all state
      tags:
        - Readings
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: Equal states have equal hashes.
          content:
            application/json:
              schema:
                type: object
                required:
                  - tick
                  - hash
                properties:
                  tick:
                    type: integer
                    minimum: 0
                    maximum: 9007199254740991
                    description: The number of steps that the world has taken.
                    format: int64
                  hash:
                    type: string
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/snapshot:
    get:
      operationId: getSnapshot
      summary: Save the present state
      tags:
        - History
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: A snapshot, which every later release can load.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    put:
      operationId: restoreSnapshot
      summary: Create or replace a world from a snapshot
      tags:
        - History
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: The new world, paused.
          headers:
            Location:
              schema:
                type: string
              description: The path of the world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/recording:
    get:
      operationId: getRecording
      summary: Save the kept history
      tags:
        - History
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: A recording, with hashes along the way.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    put:
      operationId: openRecording
      summary: Create or replace a world from a recording
      tags:
        - History
      description: The world stands at the first tick. Running or stepping it plays the recording.
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: The new world, paused.
          headers:
            Location:
              schema:
                type: string
              description: The path of the world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/fork:
    post:
      operationId: forkWorld
      summary: Copy a world, now or at an earlier tick, with changes to its scenario
      tags:
        - History
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ForkRequest"
            example:
              id: what-if
              tick: 0
          application/yaml:
            schema:
              $ref: "#/components/schemas/ForkRequest"
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: The new world, paused.
          headers:
            Location:
              schema:
                type: string
              description: The path of the world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/rewind:
    post:
      operationId: rewindWorld
      summary: Go back to an earlier tick
      tags:
        - History
      description: What came after is discarded. The earliest tick is `oldestTick`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RewindRequest"
            example:
              tick: 0
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The world.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/World"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/players:
    post:
      operationId: addPlayer
      summary: Add a player
      tags:
        - Players
      description: The server must have a token. By default a player may do nothing, and sees 25 units far.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlayerRequest"
            example:
              creatures:
                - 1
              commands:
                - world.update
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "201":
          description: Its id, and its token, which is not shown again.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NewPlayer"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    get:
      operationId: listPlayers
      summary: List the players
      tags:
        - Players
      description: It needs the full token.
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: default
          in: path
          name: id
          required: true
          description: The id of a world.
      responses:
        "200":
          description: The players, oldest first.
          content:
            application/json:
              schema:
                type: object
                required:
                  - players
                properties:
                  players:
                    type: array
                    items:
                      $ref: "#/components/schemas/Player"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/worlds/{id}/players/{player}:
    patch:
      operationId: changePlayer
      summary: Change what a player may do and see
      tags:
        - Players
      description: Its open sockets follow at once.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlayerRequest"
            example:
              creatures:
                - 2
              radius: 40
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: string
          in: path
          name: player
          required: true
          description: The id of a player.
      responses:
        "200":
          description: The player.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Player"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      operationId: removePlayer
      summary: Remove a player
      tags:
        - Players
      parameters:
        - schema:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          example: example
          in: path
          name: id
          required: true
          description: The id of a world.
        - schema:
            type: string
          in: path
          name: player
          required: true
          description: The id of a player.
      responses:
        "204":
          description: Its token no longer works, and its sockets are closed.
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/server:
    get:
      operationId: getServer
      summary: Version, limits and access
      tags:
        - Server
      responses:
        "200":
          description: The server.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Server"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/plugins:
    get:
      operationId: listPlugins
      summary: List the plugins
      tags:
        - Server
      responses:
        "200":
          description: All that a scenario can turn on, with what each declares.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PluginList"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /v1/scenarios:
    get:
      operationId: listScenarios
      summary: List the built-in scenarios
      tags:
        - Server
      responses:
        "200":
          description: What `extends` can name.
          content:
            application/json:
              schema:
                type: object
                required:
                  - scenarios
                properties:
                  scenarios:
                    type: array
                    items:
                      type: object
                      required:
                        - name
                        - description
                        - scenario
                      properties:
                        name:
                          type: string
                        description:
                          type: string
                        scenario:
                          $ref: "#/components/schemas/Scenario"
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
  /health:
    get:
      operationId: getHealth
      summary: Check that the server answers
      tags:
        - Server
      description: Needs no token.
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema:
                type: object
                required:
                  - status
                properties:
                  status:
                    type: string
                    const: ok
                  trouble:
                    type: string
                    description: "The error code that writes get at present: `storage_failed`."
        "400":
          $ref: "#/components/responses/Problem"
        default:
          $ref: "#/components/responses/Problem"
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed if the server was started with a token.
  responses:
    Problem:
      description: >-
        An error. After a 4xx nothing has changed, apart from plugin_failed.


        | status | code | meaning |

        |---|---|---|

        | 400 | `invalid_argument` | An argument is of the wrong type or out of range. |

        | 400 | `invalid_body` | The body cannot be read as JSON or YAML. |

        | 400 | `invalid_command` | A command is malformed: its type, a key or a value is wrong. |

        | 400 | `invalid_filter` | A filter names something that the world does not have. |

        | 400 | `invalid_plugin` | A plugin is declared wrongly, or the plugins of a world do not fit together. |

        | 400 | `invalid_query` | A query is malformed: its type, a key or a value is wrong. |

        | 400 | `invalid_recording` | The bytes are not a recording, or are damaged. |

        | 400 | `invalid_request` | The request is not well-formed HTTP. |

        | 400 | `invalid_scenario` | A scenario has an unknown key, a bad value or values that contradict each other. |

        | 400 | `invalid_snapshot` | The bytes are not a snapshot, or are damaged. |

        | 400 | `format_too_new` | The data was written by a newer release, or by a newer version of a plugin. |

        | 400 | `plugin_missing` | A plugin is named, but its code is not in the catalog. |

        | 400 | `limit_exceeded` | The request is above one of the server's limits. |

        | 400 | `creature_limit` | The world would have more creatures than its maxCreatures. |

        | 401 | `unauthorized` | The token is missing or wrong, or its player has ended. |

        | 403 | `view_only` | The view token was used for a write. |

        | 403 | `forbidden` | A player's token does not allow it. |

        | 403 | `host_not_allowed` | The Host header is neither loopback nor allowed. |

        | 403 | `origin_not_allowed` | The Origin header is neither loopback nor allowed. |

        | 404 | `route_not_found` | No route has this path. |

        | 404 | `world_not_found` | No world has this id. |

        | 404 | `creature_not_found` | No creature has this id. |

        | 404 | `player_not_found` | The world has no player with this id. |

        | 404 | `thing_not_found` | No thing has this id. |

        | 404 | `layer_not_found` | The world shows no layer of this name. |

        | 405 | `method_not_allowed` | The path exists, but not with this method. |

        | 408 | `request_timeout` | The request took too long to arrive. |

        | 409 | `command_refused` | A route that stands for one command had it turned down. |

        | 409 | `epoch_mismatch` | The world is not in expectEpoch. |

        | 409 | `plugin_failed` | A hook threw. The world it ran in has failed. |

        | 409 | `replay_mismatch` | A replay gave another state than the one that was recorded. |

        | 409 | `tick_mismatch` | The world is not at expectTick. |

        | 409 | `tick_not_kept` | The tick is older than the world's oldestTick, or has not happened yet. |

        | 409 | `version_changed` | The past was recorded under another version of the core or of a plugin. |

        | 409 | `world_exists` | A fork was given the id of a world that exists. |

        | 409 | `world_failed` | The world failed earlier, and cannot go on. |

        | 409 | `world_running` | The world runs on the clock, so it cannot be stepped. Pause it first. |

        | 413 | `body_too_large` | The body is above one of the server's limits. |

        | 415 | `unsupported_media_type` | The route cannot read a body of this Content-Type. |

        | 426 | `upgrade_required` | The path is that of a WebSocket, and the request is no upgrade. |

        | 429 | `too_many_requests` | One address sent more than maxRequestsPerSecond. |

        | 429 | `too_many_sockets` | The server has maxSockets open already. |

        | 429 | `server_busy` | Requests that wait, or replies that are not yet read, fill maxPendingBytes. |

        | 429 | `too_many_views` | The views of open sockets fill maxViewBytes. |

        | 429 | `world_busy` | Too many writes are waiting for this world. |

        | 431 | `headers_too_large` | The URL and headers are too long. |

        | 500 | `internal_error` | A fault in the server itself. Its log has the details. |

        | 500 | `storage_damaged` | The data folder holds something that cannot be read. |

        | 503 | `shutting_down` | The server is stopping. |

        | 503 | `thread_failed` | The world's thread has died. A write that was under way may or may not have happened.
        |

        | 503 | `storage_locked` | Another server is using the data folder. |

        | 507 | `storage_failed` | The data folder cannot be written, as when the disk is full. The write did not
        happen. |
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
  schemas:
    Aggregate:
      anyOf:
        - type: object
          required:
            - min
            - max
            - mean
          properties:
            min:
              type: number
            max:
              type: number
            mean:
              type: number
        - type: object
          required:
            - count
            - mean
          properties:
            count:
              type: integer
              format: int64
            mean:
              type: number
        - type: object
          required:
            - counts
          properties:
            counts:
              type: object
              additionalProperties:
                type: integer
                format: int64
      description: A number's range and mean, a flag's count and share, or a choice's count of each label.
    BatchEntry:
      type: object
      required:
        - id
      properties:
        id:
          type: string
          maxLength: 64
        reset:
          anyOf:
            - type: boolean
            - $ref: "#/components/schemas/ResetRequest"
          description: Resets the world first.
        commands:
          type: array
          items:
            $ref: "#/components/schemas/Command"
          description: Carried out in order, before the first tick.
        ticks:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 1 if not given. 0 acts and looks without advancing.
          format: int64
        observe:
          $ref: "#/components/schemas/Observe"
        expectTick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: If the world is at another tick, the step is refused with tick_mismatch.
          format: int64
        expectEpoch:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: If the world is in another epoch, the step is refused with epoch_mismatch.
          format: int64
        requestId:
          type: string
          minLength: 1
          maxLength: 200
          description: A repeat gets the first reply again.
      additionalProperties: false
    BatchReply:
      type: object
      required:
        - worlds
      properties:
        worlds:
          type: array
          items:
            $ref: "#/components/schemas/StepOutcome"
    BatchRequest:
      type: object
      required:
        - worlds
      properties:
        worlds:
          type: array
          items:
            $ref: "#/components/schemas/BatchEntry"
      additionalProperties: false
    CollisionBarrierThing:
      type: object
      required:
        - id
        - x
        - z
        - type
      properties:
        id:
          type: integer
          format: int64
        x:
          type: number
        z:
          type: number
        toX:
          type: number
          description: Its other end.
        toZ:
          type: number
          description: Its other end.
        open:
          type: boolean
          description: An open barrier stops nothing.
        thickness:
          type: number
          description: In units.
        height:
          type: number
          description: In units.
        type:
          type: string
          const: collision.barrier
      description: "A door or a fence that commands can add, open, move and remove: a line from (x, z) to (toX, toZ)."
    CollisionRaycastQuery:
      type: object
      required:
        - type
        - from
        - to
      properties:
        type:
          type: string
          const: collision.raycast
        from:
          type: object
          required:
            - x
            - z
          properties:
            x:
              type: number
              minimum: -1000000
              maximum: 1000000
            z:
              type: number
              minimum: -1000000
              maximum: 1000000
          additionalProperties: false
        to:
          type: object
          required:
            - x
            - z
          properties:
            x:
              type: number
              minimum: -1000000
              maximum: 1000000
            z:
              type: number
              minimum: -1000000
              maximum: 1000000
          additionalProperties: false
        fromHeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: The height of the line at its start. 0 if not given.
        toHeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: The same as fromHeight if not given.
        radius:
          type: number
          minimum: 0
          maximum: 1000
          description: Sweeps a walking body of this radius instead, which water stops too, and all at any height.
      additionalProperties: false
      examples:
        - type: collision.raycast
          from:
            x: 0
            z: 0
          to:
            x: 20
            z: 30
      description: The first wall, tree, rock or closed barrier whose top is above a line.
    CollisionRaycastResult:
      type: object
      required:
        - hit
        - distance
        - x
        - z
        - ok
      properties:
        hit:
          type: boolean
        kind:
          enum:
            - wall
            - water
            - pond
            - tree
            - rock
            - barrier
        distance:
          type: number
          description: How far the line gets.
        x:
          type: number
        z:
          type: number
        normalX:
          type: number
          description: The unit vector out of what it hit.
        normalZ:
          type: number
        ok:
          type: boolean
          const: true
    CollisionTeleportCommand:
      type: object
      required:
        - type
        - creature
        - x
        - z
      properties:
        type:
          type: string
          const: collision.teleport
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
      additionalProperties: false
      examples:
        - type: collision.teleport
          creature: 1
          x: 20
          z: 30
      description: Puts a creature on the free ground nearest to a point, whatever lies between.
    Columns:
      type: object
      additionalProperties:
        type: array
        items: {}
      description: "With layout=columns: a list for each dotted name."
    CombatAttackCommand:
      type: object
      required:
        - type
        - creature
        - opponent
      properties:
        type:
          type: string
          const: combat.attack
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        opponent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: combat.attack
          creature: 1
          opponent: 2
      description: Has a creature chase and fight another, whatever their species and personalities.
    CombatAvoidedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - opponent
      properties:
        type:
          type: string
          const: combat.avoided
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        opponent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    CombatBrokeEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - item
      properties:
        type:
          type: string
          const: combat.broke
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        item:
          enum:
            - blade
            - shield
          type: string
    CombatEndedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - opponent
        - outcome
      properties:
        type:
          type: string
          const: combat.ended
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        opponent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        outcome:
          enum:
            - fled
            - killed
            - draw
            - interrupted
          type: string
          description: With fled and killed, the creature has won and the opponent has lost.
    CombatGaveUpEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - opponent
      properties:
        type:
          type: string
          const: combat.gaveUp
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        opponent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    CombatHitEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - opponent
        - damage
      properties:
        type:
          type: string
          const: combat.hit
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        opponent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        damage:
          type: number
          description: The HP that the opponent lost.
    CombatStartedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - opponent
        - asleep
      properties:
        type:
          type: string
          const: combat.started
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        opponent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        asleep:
          type: boolean
          description: The opponent was attacked in its sleep.
    CombatStopCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: combat.stop
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: combat.stop
          creature: 1
      description: Ends its chase, or has it give up its fight and flee.
    Command:
      anyOf:
        - $ref: "#/components/schemas/WorldSpawnCommand"
        - $ref: "#/components/schemas/WorldUpdateCommand"
        - $ref: "#/components/schemas/WorldRemoveCommand"
        - $ref: "#/components/schemas/WorldAddThingsCommand"
        - $ref: "#/components/schemas/WorldUpdateThingCommand"
        - $ref: "#/components/schemas/WorldRemoveThingCommand"
        - $ref: "#/components/schemas/MovementGoToCommand"
        - $ref: "#/components/schemas/MovementDriveCommand"
        - $ref: "#/components/schemas/MovementReleaseCommand"
        - $ref: "#/components/schemas/MovementLeadCommand"
        - $ref: "#/components/schemas/MovementGiveUpCommand"
        - $ref: "#/components/schemas/MovementStartActivityCommand"
        - $ref: "#/components/schemas/MovementEndActivityCommand"
        - $ref: "#/components/schemas/FleeScareCommand"
        - $ref: "#/components/schemas/FleeAlarmCommand"
        - $ref: "#/components/schemas/SleepStartCommand"
        - $ref: "#/components/schemas/SleepInterruptCommand"
        - $ref: "#/components/schemas/StanceKeyCommand"
        - $ref: "#/components/schemas/HungerEatCommand"
        - $ref: "#/components/schemas/HungerStopCommand"
        - $ref: "#/components/schemas/HungerPlantCommand"
        - $ref: "#/components/schemas/GatheringStartCommand"
        - $ref: "#/components/schemas/GatheringStopCommand"
        - $ref: "#/components/schemas/CraftingStartCommand"
        - $ref: "#/components/schemas/CraftingDrinkCommand"
        - $ref: "#/components/schemas/CraftingStopCommand"
        - $ref: "#/components/schemas/CombatAttackCommand"
        - $ref: "#/components/schemas/CombatStopCommand"
        - $ref: "#/components/schemas/CollisionTeleportCommand"
        - $ref: "#/components/schemas/SteeringPursueCommand"
        - $ref: "#/components/schemas/SteeringEvadeCommand"
        - $ref: "#/components/schemas/SteeringFollowCommand"
        - $ref: "#/components/schemas/SteeringInterposeCommand"
        - $ref: "#/components/schemas/SteeringPatrolCommand"
        - $ref: "#/components/schemas/SteeringFlockCommand"
        - $ref: "#/components/schemas/SteeringStopCommand"
      description: A world takes the commands of the core and of its plugins.
    CommandResult:
      anyOf:
        - type: object
          required:
            - ok
          properties:
            ids:
              type: array
              items:
                type: integer
                format: int64
            deferred:
              type: boolean
              description: It is busy, and will obey once it is free.
            ok:
              type: boolean
              const: true
        - type: object
          required:
            - ok
            - code
            - message
          properties:
            ok:
              type: boolean
              const: false
            code:
              type: string
            message:
              type: string
      description: A command that the rules turn down changes nothing.
    CommandType:
      type: object
      required:
        - type
        - schema
      properties:
        type:
          type: string
        description:
          type: string
        example:
          type: object
          additionalProperties: {}
        schema:
          $ref: "#/components/schemas/JsonSchema"
    CommandsReply:
      type: object
      required:
        - tick
        - results
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        results:
          type: array
          items:
            $ref: "#/components/schemas/CommandResult"
    CommandsRequest:
      type: object
      required:
        - commands
      properties:
        commands:
          type: array
          items:
            $ref: "#/components/schemas/Command"
      additionalProperties: false
    ControlRequest:
      type: object
      properties:
        status:
          type: string
          enum:
            - paused
            - running
        speed:
          type: number
          minimum: 0.001
          maximum: 10000
          description: Simulated seconds in a real one.
      additionalProperties: false
    CraftingCancelledEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - item
        - energy
      properties:
        type:
          type: string
          const: crafting.cancelled
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        item:
          enum:
            - blade
            - shield
            - potion
          type: string
        energy:
          type: number
          description: The energy it got back.
    CraftingDrankEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - hp
      properties:
        type:
          type: string
          const: crafting.drank
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        hp:
          type: number
          description: The HP it regained.
    CraftingDrinkCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: crafting.drink
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: crafting.drink
          creature: 1
      description: Has a creature drink one of its potions, hurt or not.
    CraftingFinishedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - item
      properties:
        type:
          type: string
          const: crafting.finished
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        item:
          enum:
            - blade
            - shield
            - potion
          type: string
    CraftingStartCommand:
      type: object
      required:
        - type
        - creature
        - item
      properties:
        type:
          type: string
          const: crafting.start
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        item:
          enum:
            - blade
            - shield
            - potion
          type: string
      additionalProperties: false
      examples:
        - type: crafting.start
          creature: 1
          item: blade
      description: Has a creature pay for an item and make it.
    CraftingStartedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - item
      properties:
        type:
          type: string
          const: crafting.started
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        item:
          enum:
            - blade
            - shield
            - potion
          type: string
    CraftingStopCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: crafting.stop
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: crafting.stop
          creature: 1
      description: Ends its crafting, with the usual refund, or its drinking.
    Creature:
      type: object
      required:
        - id
      properties:
        id:
          type: integer
          format: int64
        species:
          type: string
          examples:
            - embrix
            - aqualis
            - verdox
            - voltik
            - shadeyn
            - glacira
        personality:
          type: string
          examples:
            - bold
            - timid
            - curious
            - lazy
            - fierce
            - gentle
            - sneaky
            - loyal
        x:
          type: number
        z:
          type: number
        heading:
          type: number
          description: 0 points along +Z, and it grows toward +X. In rad.
        hp:
          type: number
        movement:
          type: object
          properties:
            speed:
              type: number
              description: Its speed along its heading. In units/s.
            moving:
              type: boolean
              description: It has a target, and is making for it.
            controlled:
              type: boolean
              description: It follows orders, and does not wander.
            activity:
              type: string
              description: What it is busy with.
              examples:
                - none
                - eating
                - gathering
                - crafting
                - drinkingPotion
                - fighting
                - seekingFood
                - seekingResource
                - fleeing
                - sleeping
                - chasing
            targetX:
              type: number
              description: Where it is going, or last went.
            targetZ:
              type: number
              description: Where it is going, or last went.
        flee:
          type: object
          properties:
            scared:
              type: boolean
              description: It has been scared, and has not calmed down yet.
            sprinting:
              type: boolean
              description: It is running from the threat.
        energy:
          type: object
          properties:
            level:
              type: number
              description: The energy it has left.
        sleep:
          type: object
          properties:
            asleep:
              type: boolean
              description: It sleeps.
            vulnerable:
              type: boolean
              description: It cannot defend itself.
            combatInterrupted:
              type: boolean
              description: Its last sleep was cut short.
            remaining:
              type: number
              description: How long it will sleep on. In s.
        stance:
          type: object
          properties:
            base:
              type: string
              description: The stance it returns to. Taps change it.
              examples:
                - standing
                - crouching
                - prone
            current:
              type: string
              description: The lowest of its base, its held keys and what fits where it is.
              examples:
                - standing
                - crouching
                - prone
            crouchHeld:
              type: boolean
              description: The crouch key is down.
            proneHeld:
              type: boolean
              description: The prone key is down.
            crouchFraction:
              type: number
              description: How far it has gone from standing to crouching.
            proneFraction:
              type: number
              description: How far it has gone from there to prone.
            eyeHeight:
              type: number
              description: Blended by the two fractions. In units.
        hunger:
          type: object
          properties:
            level:
              type: number
              description: How hungry it is. At 100 it starves.
            starving:
              type: boolean
              description: It is losing HP for lack of food.
            task:
              type: string
              description: What it is doing about its hunger.
              examples:
                - none
                - seekingFood
                - eating
            food:
              type:
                - integer
                - "null"
              description: The food that it is walking to, or eating.
              format: int64
            remaining:
              type: number
              description: How long its task lasts at most. In s.
        gathering:
          type: object
          properties:
            wood:
              type: integer
              description: The wood that it carries.
              format: int64
            stone:
              type: integer
              description: The stone that it carries.
              format: int64
            herbs:
              type: integer
              description: The herbs that it carries.
              format: int64
            task:
              type: string
              description: Its part of a trip for material.
              examples:
                - none
                - seekingResource
                - gathering
            material:
              type: string
              description: What the trip is for.
              examples:
                - none
                - wood
                - stone
                - herbs
            remaining:
              type: number
              description: How long its task lasts at most. In s.
        crafting:
          type: object
          properties:
            blades:
              type: integer
              description: The blades that it has.
              format: int64
            shields:
              type: integer
              description: The shields that it has.
              format: int64
            potions:
              type: integer
              description: The potions that it has.
              format: int64
            task:
              type: string
              description: Whether it is crafting or drinking.
              examples:
                - none
                - crafting
                - drinkingPotion
            item:
              type: string
              description: What it is making.
              examples:
                - none
                - blade
                - shield
                - potion
            remaining:
              type: number
              description: How long its task lasts at most. In s.
        combat:
          type: object
          properties:
            task:
              type: string
              description: Whether it is chasing or fighting.
              examples:
                - none
                - chasing
                - fighting
            opponent:
              type:
                - integer
                - "null"
              description: The creature that it is chasing or fighting.
              format: int64
            wins:
              type: integer
              description: The fights that it has won.
              format: int64
            remaining:
              type: number
              description: How long its task lasts at most. In s.
        perception:
          type: object
          properties:
            watching:
              type: boolean
              description: It keeps a memory, and tells whom it spots and loses.
            memory:
              type: array
              items:
                type: object
                required:
                  - id
                  - visible
                  - x
                  - z
                  - tick
                properties:
                  id:
                    type: integer
                    description: Of the other creature.
                    format: int64
                  visible:
                    type: boolean
                    description: It is in sight now.
                  x:
                    type: number
                  z:
                    type: number
                  tick:
                    type: integer
                    description: When it was last seen, at x and z.
                    format: int64
              description: Those that it has seen of late, in id order.
        steering:
          type: object
          properties:
            order:
              type: string
              description: What it has been told to do.
              examples:
                - none
                - pursue
                - evade
                - follow
                - interpose
                - patrol
                - flock
            target:
              type:
                - integer
                - "null"
              description: Whom it pursues, evades or follows, or the first that it stands between.
              format: int64
            second:
              type:
                - integer
                - "null"
              description: The second that it stands between.
              format: int64
            waypoint:
              type: integer
              description: The place in that route of the point that it makes for.
              format: int64
            points:
              type: array
              items:
                type: object
                required:
                  - x
                  - z
                properties:
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              description: The route of its patrol.
      description: It has the fields of its world's plugins, or those asked for.
    CreaturePage:
      type: object
      required:
        - tick
        - total
        - creatures
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        total:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: How many pass the filters, on all pages.
          format: int64
        creatures:
          oneOf:
            - type: array
              items:
                $ref: "#/components/schemas/Creature"
            - $ref: "#/components/schemas/Columns"
    CreatureUpdate:
      type: object
      properties:
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        heading:
          type: number
          minimum: -3.141592653589793
          maximum: 3.141592653589793
          description: Radians from +Z toward +X.
        hp:
          type: number
          minimum: 0
          maximum: 1000000000
          description: At most the species' maxHp.
        energy:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: The energy it has left.
          additionalProperties: false
        stance:
          type: object
          properties:
            base:
              type: string
              enum:
                - standing
                - crouching
                - prone
              description: The stance it returns to. Taps change it.
          additionalProperties: false
        hunger:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: How hungry it is. At 100 it starves.
          additionalProperties: false
        gathering:
          type: object
          properties:
            wood:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The wood that it carries.
              format: int64
            stone:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The stone that it carries.
              format: int64
            herbs:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The herbs that it carries.
              format: int64
          additionalProperties: false
        crafting:
          type: object
          properties:
            blades:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The blades that it has.
              format: int64
            shields:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The shields that it has.
              format: int64
            potions:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The potions that it has.
              format: int64
          additionalProperties: false
        perception:
          type: object
          properties:
            watching:
              type: boolean
              description: It keeps a memory, and tells whom it spots and loses.
          additionalProperties: false
      additionalProperties: false
      description: The writable fields.
    Event:
      anyOf:
        - $ref: "#/components/schemas/WorldSpawnedEvent"
        - $ref: "#/components/schemas/WorldRemovedEvent"
        - $ref: "#/components/schemas/WorldPluginsChangedEvent"
        - $ref: "#/components/schemas/WorldThingAddedEvent"
        - $ref: "#/components/schemas/WorldThingUpdatedEvent"
        - $ref: "#/components/schemas/WorldThingRemovedEvent"
        - $ref: "#/components/schemas/WorldStoppedEvent"
        - $ref: "#/components/schemas/MovementArrivedEvent"
        - $ref: "#/components/schemas/MovementStuckEvent"
        - $ref: "#/components/schemas/MovementGaveUpEvent"
        - $ref: "#/components/schemas/MovementActivityChangedEvent"
        - $ref: "#/components/schemas/FleeScaredEvent"
        - $ref: "#/components/schemas/FleeCalmedEvent"
        - $ref: "#/components/schemas/SleepStartedEvent"
        - $ref: "#/components/schemas/SleepEndedEvent"
        - $ref: "#/components/schemas/SleepInterruptedEvent"
        - $ref: "#/components/schemas/StanceChangedEvent"
        - $ref: "#/components/schemas/StanceBlockedEvent"
        - $ref: "#/components/schemas/HungerAteEvent"
        - $ref: "#/components/schemas/HungerGaveUpEvent"
        - $ref: "#/components/schemas/HungerStarvingEvent"
        - $ref: "#/components/schemas/GatheringGatheredEvent"
        - $ref: "#/components/schemas/GatheringGaveUpEvent"
        - $ref: "#/components/schemas/CraftingStartedEvent"
        - $ref: "#/components/schemas/CraftingFinishedEvent"
        - $ref: "#/components/schemas/CraftingCancelledEvent"
        - $ref: "#/components/schemas/CraftingDrankEvent"
        - $ref: "#/components/schemas/CombatAvoidedEvent"
        - $ref: "#/components/schemas/CombatGaveUpEvent"
        - $ref: "#/components/schemas/CombatStartedEvent"
        - $ref: "#/components/schemas/CombatHitEvent"
        - $ref: "#/components/schemas/CombatBrokeEvent"
        - $ref: "#/components/schemas/CombatEndedEvent"
        - $ref: "#/components/schemas/PerceptionSpottedEvent"
        - $ref: "#/components/schemas/PerceptionLostEvent"
        - $ref: "#/components/schemas/SteeringReachedEvent"
        - $ref: "#/components/schemas/SteeringWaypointEvent"
        - $ref: "#/components/schemas/SteeringLostTargetEvent"
      description: Later releases may add types. Pass over those that you do not know.
    EventPage:
      type: object
      required:
        - events
        - missed
        - seq
      properties:
        events:
          type: array
          items:
            $ref: "#/components/schemas/Event"
        missed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: How many events were due before these, but are no longer kept.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The `after` of the next call.
          format: int64
    EventType:
      type: object
      required:
        - type
        - schema
      properties:
        type:
          type: string
        schema:
          $ref: "#/components/schemas/JsonSchema"
    Fault:
      type: object
      required:
        - code
        - message
      properties:
        code:
          type: string
          description: Stable, for programs to branch on.
        message:
          type: string
          description: "For people: the cause and the fix."
        path:
          type: array
          items:
            oneOf:
              - type: string
              - type: integer
                format: int64
          description: The way to the value at fault, in the request.
        plugin:
          type: string
        hook:
          type: string
        tick:
          type: integer
          format: int64
      description: An error of one world.
    Field:
      type: object
      required:
        - name
        - type
        - writable
      properties:
        name:
          type: string
          examples:
            - energy.level
        type:
          type: string
          enum:
            - number
            - integer
            - flag
            - choice
            - creature
            - thing
        writable:
          type: boolean
        description:
          type: string
        labels:
          type: array
          items:
            type: string
        min:
          type: number
        max:
          type: number
        unit:
          type: string
        precision:
          type: number
          description: Binary streams round to multiples of this.
        wraps:
          type: boolean
          description: Its min and max are the same direction.
    FleeAlarmCommand:
      type: object
      required:
        - type
        - x
        - z
        - radius
      properties:
        type:
          type: string
          const: flee.alarm
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        sprintSeconds:
          type: number
          minimum: 0
          maximum: 1000000
          description: How long it sprints. By default, the setting of this name.
        scaredSeconds:
          type: number
          minimum: 0
          maximum: 1000000
          description: How long it stays scared. By default, the setting of this name.
        minDistance:
          type: number
          minimum: 0
          maximum: 1000000
          description: How far it keeps from the threat while scared. By default, the setting of this name.
        radius:
          type: number
          minimum: 0
          maximum: 4000000
      additionalProperties: false
      examples:
        - type: flee.alarm
          x: 0
          z: 0
          radius: 30
      description: Scares every creature within a radius of x, z.
    FleeCalmedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: flee.calmed
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    FleeScareCommand:
      type: object
      required:
        - type
        - creature
        - x
        - z
      properties:
        type:
          type: string
          const: flee.scare
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        sprintSeconds:
          type: number
          minimum: 0
          maximum: 1000000
          description: How long it sprints. By default, the setting of this name.
        scaredSeconds:
          type: number
          minimum: 0
          maximum: 1000000
          description: How long it stays scared. By default, the setting of this name.
        minDistance:
          type: number
          minimum: 0
          maximum: 1000000
          description: How far it keeps from the threat while scared. By default, the setting of this name.
      additionalProperties: false
      examples:
        - type: flee.scare
          creature: 1
          x: -1
          z: 0
      description: Scares a creature away from a threat at x, z.
    FleeScaredEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: flee.scared
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    ForkRequest:
      type: object
      properties:
        id:
          type: string
          pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
          examples:
            - default
          description: A new one if not given.
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Lands where the world first reached this tick, before its commands.
          format: int64
        seed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Another seed for all later draws. The terrain stays as it is.
          format: int64
        terrain:
          $ref: "#/components/schemas/Terrain"
        plugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: The run order.
        addPlugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: Appended to plugins.
        settings:
          $ref: "#/components/schemas/Settings"
        species:
          $ref: "#/components/schemas/SpeciesTable"
        personalities:
          $ref: "#/components/schemas/PersonalityTable"
      additionalProperties: false
    GatheringGatheredEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - material
      properties:
        type:
          type: string
          const: gathering.gathered
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        material:
          enum:
            - wood
            - stone
            - herbs
          type: string
    GatheringGaveUpEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - material
      properties:
        type:
          type: string
          const: gathering.gaveUp
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        material:
          enum:
            - wood
            - stone
            - herbs
          type: string
    GatheringStartCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: gathering.start
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        material:
          enum:
            - wood
            - stone
            - herbs
          type: string
      additionalProperties: false
      examples:
        - type: gathering.start
          creature: 1
          material: wood
      description: Sends a creature to gather one piece of a material, or of whichever is nearest.
    GatheringStopCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: gathering.stop
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: gathering.stop
          creature: 1
      description: Ends its trip, empty-handed.
    HungerAteEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: hunger.ate
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    HungerEatCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: hunger.eat
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: hunger.eat
          creature: 1
      description: Sends a creature to eat the nearest free food, hungry or not.
    HungerFoodThing:
      type: object
      required:
        - id
        - x
        - z
        - type
      properties:
        id:
          type: integer
          format: int64
        x:
          type: number
        z:
          type: number
        claimedBy:
          type:
            - integer
            - "null"
          description: The creature that is walking to it, or eating it.
          format: int64
        type:
          type: string
          const: hunger.food
      description: A meal for one creature.
    HungerGaveUpEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: hunger.gaveUp
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    HungerPlantCommand:
      type: object
      required:
        - type
        - x
        - z
      properties:
        type:
          type: string
          const: hunger.plant
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
      additionalProperties: false
      examples:
        - type: hunger.plant
          x: 5
          z: 20
      description: Adds food at a point, where it will also grow back.
    HungerSproutThing:
      type: object
      required:
        - id
        - x
        - z
        - type
      properties:
        id:
          type: integer
          format: int64
        x:
          type: number
        z:
          type: number
        type:
          type: string
          const: hunger.sprout
      description: Food that is growing back.
    HungerStarvingEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: hunger.starving
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    HungerStopCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: hunger.stop
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: hunger.stop
          creature: 1
      description: Ends its walk to food, or its meal. The food stays.
    JsonField:
      type: object
      required:
        - name
        - type
        - writable
        - schema
      properties:
        name:
          type: string
        type:
          type: string
          const: json
        writable:
          type: boolean
        description:
          type: string
        schema:
          $ref: "#/components/schemas/JsonSchema"
    JsonSchema:
      type: object
      additionalProperties: {}
      description: A JSON Schema.
    Layer:
      type: object
      required:
        - cell
        - columns
        - values
      properties:
        cell:
          type: number
          description: The side of a cell.
        columns:
          type: integer
          description: How many cells a row has, and how many rows there are.
          format: int64
        values:
          type: array
          items: {}
          description: Numbers, flags or labels, row by row from the corner (−halfSize, −halfSize).
    LayerType:
      type: object
      required:
        - name
        - type
        - writable
        - cell
      properties:
        name:
          type: string
          examples:
            - energy.level
        type:
          type: string
          enum:
            - number
            - integer
            - flag
            - choice
            - creature
            - thing
        writable:
          type: boolean
        description:
          type: string
        labels:
          type: array
          items:
            type: string
        min:
          type: number
        max:
          type: number
        unit:
          type: string
        precision:
          type: number
          description: Binary streams round to multiples of this.
        wraps:
          type: boolean
          description: Its min and max are the same direction.
        cell:
          type: number
          description: The side of a cell. In the list of plugins it is the default of its cellSetting.
        cellSetting:
          type: string
          description: "In the list of plugins: the setting that gives the cell."
        columns:
          type: integer
          description: "In a world: how many cells a row has."
          format: int64
    Layers:
      type: object
      additionalProperties:
        $ref: "#/components/schemas/Layer"
      description: By dotted name.
    MovementActivityChangedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - from
        - to
      properties:
        type:
          type: string
          const: movement.activityChanged
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        from:
          type: string
        to:
          type: string
    MovementArrivedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: movement.arrived
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    MovementDriveCommand:
      type: object
      required:
        - type
        - creature
        - x
        - z
      properties:
        type:
          type: string
          const: movement.drive
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        ifDriven:
          type: boolean
          description: Does nothing unless its order is a drive, so that a newer order holds.
      additionalProperties: false
      examples:
        - type: movement.drive
          creature: 1
          x: 0
          z: 1
      description: Takes control of a creature and steers it in a direction, whose length (up to 1) is the throttle. (0, 0) stops.
    MovementEndActivityCommand:
      type: object
      required:
        - type
        - creature
        - activity
      properties:
        type:
          type: string
          const: movement.endActivity
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        activity:
          type: string
          maxLength: 64
          description: A label of movement.activity.
      additionalProperties: false
      examples:
        - type: movement.endActivity
          creature: 1
          activity: eating
      description: Ends an activity, unless another has replaced it.
    MovementGaveUpEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: movement.gaveUp
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        reason:
          enum:
            - stuck
            - unreachable
          type: string
    MovementGiveUpCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: movement.giveUp
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        reason:
          enum:
            - stuck
            - unreachable
          type: string
      additionalProperties: false
      examples:
        - type: movement.giveUp
          creature: 1
          reason: unreachable
      description: Drops its target. A goTo ends in movement.gaveUp, with this reason or else unreachable.
    MovementGoToCommand:
      type: object
      required:
        - type
        - creature
        - x
        - z
      properties:
        type:
          type: string
          const: movement.goTo
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
      additionalProperties: false
      examples:
        - type: movement.goTo
          creature: 1
          x: 20
          z: 30
      description: Takes control of a creature and walks it to a point. Ends in movement.arrived or movement.gaveUp.
    MovementLeadCommand:
      type: object
      required:
        - type
        - creature
        - x
        - z
      properties:
        type:
          type: string
          const: movement.lead
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
      additionalProperties: false
      examples:
        - type: movement.lead
          creature: 1
          x: 20
          z: 30
      description: Gives a led creature its target. Only whoever started its activity may.
    MovementReleaseCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: movement.release
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: movement.release
          creature: 1
      description: Lets a controlled creature wander again.
    MovementStartActivityCommand:
      type: object
      required:
        - type
        - creature
        - activity
      properties:
        type:
          type: string
          const: movement.startActivity
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        activity:
          type: string
          maxLength: 64
          description: A label of movement.activity.
      additionalProperties: false
      examples:
        - type: movement.startActivity
          creature: 1
          activity: eating
      description: Starts an activity over one of lower priority, or of equal priority from the same sender.
    MovementStuckEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: movement.stuck
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    NavigationPathQuery:
      type: object
      required:
        - type
        - from
        - to
      properties:
        type:
          type: string
          const: navigation.path
        from:
          type: object
          required:
            - x
            - z
          properties:
            x:
              type: number
              minimum: -1000000
              maximum: 1000000
            z:
              type: number
              minimum: -1000000
              maximum: 1000000
          additionalProperties: false
        to:
          type: object
          required:
            - x
            - z
          properties:
            x:
              type: number
              minimum: -1000000
              maximum: 1000000
            z:
              type: number
              minimum: -1000000
              maximum: 1000000
          additionalProperties: false
        radius:
          type: number
          minimum: 0.01
          maximum: 1000
          description: The first species' if not given.
      additionalProperties: false
      examples:
        - type: navigation.path
          from:
            x: -20
            z: 0
          to:
            x: 40
            z: -5
          radius: 0.5
      description: The shortest way for a body between the free points nearest to two others, or the refusal unreachable.
    NavigationPathResult:
      type: object
      required:
        - points
        - length
        - ok
      properties:
        points:
          type: array
          items:
            type: object
            required:
              - x
              - z
            properties:
              x:
                type: number
                minimum: -1000000
                maximum: 1000000
              z:
                type: number
                minimum: -1000000
                maximum: 1000000
            additionalProperties: false
          description: The start, each corner, and the end.
        length:
          type: number
        ok:
          type: boolean
          const: true
    NavigationRouteQuery:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: navigation.route
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: navigation.route
          creature: 1
      description: The way that a creature has left. It has no points while it has none.
    NavigationRouteResult:
      type: object
      required:
        - points
        - length
        - ok
      properties:
        points:
          type: array
          items:
            type: object
            required:
              - x
              - z
            properties:
              x:
                type: number
                minimum: -1000000
                maximum: 1000000
              z:
                type: number
                minimum: -1000000
                maximum: 1000000
            additionalProperties: false
          description: The start, each corner, and the end.
        length:
          type: number
        ok:
          type: boolean
          const: true
    Nearby:
      type: object
      required:
        - ids
        - radius
      properties:
        ids:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: The id of a creature.
            x-creature: true
            format: int64
          maxItems: 1000
          description: The creatures to look around.
        radius:
          type: number
          minimum: 0
          maximum: 1000000
          description: How far to look.
        limit:
          type: integer
          minimum: 1
          maximum: 256
          default: 8
          description: The most creatures, things, obstacles and walls to list for each.
          format: int64
      additionalProperties: false
      description: The nearest creatures, things, obstacles and walls around some creatures.
    NewCreature:
      type: object
      required:
        - species
      properties:
        species:
          type: string
        count:
          type: integer
          minimum: 1
          maximum: 10000000
          format: int64
        personality:
          type: string
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        heading:
          type: number
          minimum: -3.141592653589793
          maximum: 3.141592653589793
          description: Radians from +Z toward +X.
        hp:
          type: number
          minimum: 0
          maximum: 1000000000
          description: At most the species' maxHp.
        energy:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: The energy it has left.
          additionalProperties: false
        stance:
          type: object
          properties:
            base:
              type: string
              enum:
                - standing
                - crouching
                - prone
              description: The stance it returns to. Taps change it.
          additionalProperties: false
        hunger:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: How hungry it is. At 100 it starves.
          additionalProperties: false
        gathering:
          type: object
          properties:
            wood:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The wood that it carries.
              format: int64
            stone:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The stone that it carries.
              format: int64
            herbs:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The herbs that it carries.
              format: int64
          additionalProperties: false
        crafting:
          type: object
          properties:
            blades:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The blades that it has.
              format: int64
            shields:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The shields that it has.
              format: int64
            potions:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The potions that it has.
              format: int64
          additionalProperties: false
        perception:
          type: object
          properties:
            watching:
              type: boolean
              description: It keeps a memory, and tells whom it spots and loses.
          additionalProperties: false
      additionalProperties: false
      description: The seed draws what is left out.
    NewPlayer:
      type: object
      required:
        - id
        - token
      properties:
        id:
          type: string
        token:
          type: string
    NewThings:
      type: object
      required:
        - things
      properties:
        things:
          type: array
          items:
            anyOf:
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.food
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.sprout
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: collision.barrier
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  toX:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  toZ:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  open:
                    type: boolean
                    description: An open barrier stops nothing.
                  thickness:
                    type: number
                    minimum: 0
                    maximum: 1000000
                  height:
                    type: number
                    minimum: 0
                    maximum: 1000000
                additionalProperties: false
          maxItems: 1000000
      additionalProperties: false
    Observe:
      type: object
      properties:
        fields:
          type: array
          items:
            type: string
          maxItems: 1000
          description: Dotted names, or a plugin's name for all of its fields. The id always comes.
        ids:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: The id of a creature.
            x-creature: true
            format: int64
          maxItems: 10000000
          description: Only these creatures.
        species:
          type: array
          items:
            type: string
          maxItems: 1000
          description: Only creatures of these species.
        personality:
          type: array
          items:
            type: string
          maxItems: 1000
          description: Only creatures with one of these personalities.
        area:
          type: array
          items:
            type: number
            minimum: -1000000
            maximum: 1000000
          minItems: 4
          maxItems: 4
          description: Only what is within minX, minZ, maxX, maxZ.
        follow:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: "With radius: only what is that near to this creature."
          x-creature: true
          format: int64
        radius:
          type: number
          minimum: 0
          maximum: 1000000
          description: Goes with follow.
        things:
          type: array
          items:
            type: string
          maxItems: 1000
          description: Only things of these types.
        events:
          type: array
          items:
            type: string
          maxItems: 1000
          description: Only events of these types.
        reports:
          type: array
          items:
            type: string
          maxItems: 1000
          description: "Reports to add: dotted names, or a plugin's name for all of its own."
        layers:
          type: array
          items:
            type: string
          maxItems: 1000
          description: "Layers to add: dotted names, or a plugin's name for all of its own."
        layout:
          type: string
          enum:
            - rows
            - columns
          description: An object for each creature, or a list for each dotted name.
        nearby:
          $ref: "#/components/schemas/Nearby"
        queries:
          type: array
          items:
            $ref: "#/components/schemas/Query"
          description: Asked after the last tick.
      additionalProperties: false
      description: What to look at. `{}` is all creatures and things.
    Obstacle:
      type: object
      required:
        - kind
        - x
        - z
        - radius
      properties:
        kind:
          type: string
          enum:
            - tree
            - rock
            - bush
        x:
          type: number
        z:
          type: number
        radius:
          type: number
    Offset:
      type: object
      required:
        - dx
        - dz
        - distance
      properties:
        dx:
          type: number
        dz:
          type: number
        distance:
          type: number
    PerceptionLostEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - other
        - x
        - z
      properties:
        type:
          type: string
          const: perception.lost
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        other:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
    PerceptionRaysQuery:
      type: object
      required:
        - type
        - creature
        - count
      properties:
        type:
          type: string
          const: perception.rays
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        count:
          type: integer
          minimum: 1
          maximum: 360
          format: int64
        range:
          type: number
          minimum: 0
          maximum: 1000000
          description: By default, its trait range.
      additionalProperties: false
      examples:
        - type: perception.rays
          creature: 1
          count: 9
          range: 20
      description: "A range finder: rays along the ground, spread over its field of view by rising heading."
    PerceptionRaysResult:
      type: object
      required:
        - distances
        - hits
        - ok
      properties:
        distances:
          type: array
          items:
            type: number
          description: From its centre. The range, where a ray hits nothing.
        hits:
          type: array
          items:
            enum:
              - none
              - creature
              - edge
              - wall
              - water
              - pond
              - tree
              - rock
              - barrier
            type: string
        ok:
          type: boolean
          const: true
    PerceptionSeesQuery:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: perception.sees
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: perception.sees
          creature: 1
      description: The creatures that one sees now, in id order.
    PerceptionSeesResult:
      type: object
      required:
        - creatures
        - ok
      properties:
        creatures:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: The id of a creature.
            x-creature: true
            format: int64
        ok:
          type: boolean
          const: true
    PerceptionSpottedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - other
      properties:
        type:
          type: string
          const: perception.spotted
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        other:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    PersonalityTable:
      type: object
      additionalProperties:
        type: object
        properties:
          movement:
            type: object
            properties:
              speedStat:
                type: number
                minimum: 0
                maximum: 1000000
                description: Times speedScale, its walking speed.
              wanderRange:
                type: number
                minimum: 0
                maximum: 1000000
                description: The width of the square in which it picks a target.
              pauseMin:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its shortest pause between walks.
              pauseMax:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its longest pause between walks.
              turnRate:
                type: number
                minimum: 0
                maximum: 1000000
                description: How fast it can turn.
              acceleration:
                type: number
                minimum: 0
                maximum: 1000000
                description: How fast it gains speed.
              deceleration:
                type: number
                minimum: 0.01
                maximum: 1000000
                description: How fast it sheds speed.
            additionalProperties: false
          avoidance:
            type: object
            properties:
              weight:
                type: number
                minimum: 0
                maximum: 1000000
                description: How much it feels the pushes. 0 is not at all.
            additionalProperties: false
          flee:
            type: object
            properties:
              sprintSpeed:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its speed factor in a sprint, before the wobble.
              scaredSpeed:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its speed factor while scared but not sprinting.
              sprintTurn:
                type: number
                minimum: 0
                maximum: 1000000
                description: "Its turn factor in a sprint: 2.5 rad/s become 6."
              fearless:
                type: number
                minimum: 0
                maximum: 1
                description: At 1, nothing scares it.
            additionalProperties: false
          energy:
            type: object
            properties:
              drain:
                type: number
                minimum: 0
                maximum: 1000000
                description: The energy it spends at rest.
            additionalProperties: false
          sleep:
            type: object
            properties:
              threshold:
                type: number
                minimum: 0
                maximum: 100
                description: It falls asleep below this energy.
              minSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its shortest sleep.
              maxSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its longest sleep.
              energyRegen:
                type: number
                minimum: 0
                maximum: 1000000
                description: The energy it regains in its sleep.
              hpRegen:
                type: number
                minimum: 0
                maximum: 1000000
                description: The HP it regains in its sleep.
            additionalProperties: false
          stance:
            type: object
            properties: {}
            additionalProperties: false
          hunger:
            type: object
            properties:
              rate:
                type: number
                minimum: 0
                maximum: 1000000
                description: How fast its hunger grows.
              threshold:
                type: number
                minimum: 0
                maximum: 100
                description: From this level on it looks for food.
              searchRadius:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far away it finds food.
              starvationDamage:
                type: number
                minimum: 0
                maximum: 1000000
                description: The HP it loses while starving.
            additionalProperties: false
          gathering:
            type: object
            properties:
              woodWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It gathers by itself until it has this much.
              stoneWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It gathers by itself until it has this much.
              herbsWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It gathers by itself until it has this much.
              searchRadius:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far away it finds a source.
              restSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its mean pause between trips. Each is drawn from 0 to twice this.
            additionalProperties: false
          crafting:
            type: object
            properties:
              bladesWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It crafts by itself until it has this many.
              shieldsWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It crafts by itself until it has this many.
              potionsWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It crafts by itself until it has this many.
              drinkBelow:
                type: number
                minimum: 0
                maximum: 1
                description: Below this share of its maxHp it drinks a potion.
            additionalProperties: false
          combat:
            type: object
            properties:
              attack:
                type: number
                minimum: 0
                maximum: 1000000
                description: The mean damage of its blow, unarmed and at full energy.
              strikeSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: The time between its blows.
              noticeRadius:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far away it notices others.
              aggression:
                type: number
                minimum: 0
                maximum: 1
                description: The chance that it attacks a creature that it meets.
              opportunism:
                type: number
                minimum: 0
                maximum: 1
                description: The chance that it attacks a sleeper that it meets.
              timidity:
                type: number
                minimum: 0
                maximum: 1
                description: The chance that it runs from a waking creature that it meets and does not attack.
              yieldBelow:
                type: number
                minimum: 0
                maximum: 1
                description: A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight.
            additionalProperties: false
          collision:
            type: object
            properties:
              radius:
                type: number
                minimum: 0.01
                maximum: 1000
                description: Of its body.
            additionalProperties: false
          navigation:
            type: object
            properties: {}
            additionalProperties: false
          perception:
            type: object
            properties:
              range:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far it sees.
              fieldOfView:
                type: number
                minimum: 0
                maximum: 6.3
                description: The whole angle that it sees, half to each side of its heading.
            additionalProperties: false
          steering:
            type: object
            properties: {}
            additionalProperties: false
        additionalProperties: false
      description: New or changed personalities, with traits by plugin.
    Player:
      type: object
      required:
        - id
        - creatures
        - commands
        - queries
        - radius
        - fields
        - visibleBy
        - events
        - suspended
      properties:
        id:
          type: string
        creatures:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: The id of a creature.
            x-creature: true
            format: int64
          maxItems: 1000
          description: Its own.
        commands:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: The types that it may send.
        queries:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: The types that it may ask.
        radius:
          type: number
          minimum: 0
          maximum: 1000000
          description: How far it sees from each of its creatures.
        fields:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: What it sees of others' creatures, and its reports and layers, by dotted name or by their plugin's.
        visibleBy:
          anyOf:
            - type: string
              maxLength: 200
            - type: "null"
          description: A query such as perception.sees. It sees only the creatures which that returns for its own.
        events:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: The types without a creature that it hears.
        suspended:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: Those of its commands that have made a hook throw. It has them again after its next PATCH.
    PlayerRequest:
      type: object
      properties:
        creatures:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: The id of a creature.
            x-creature: true
            format: int64
          maxItems: 1000
          description: Its own.
        commands:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: The types that it may send.
        queries:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: The types that it may ask.
        radius:
          type: number
          minimum: 0
          maximum: 1000000
          description: How far it sees from each of its creatures.
        fields:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: What it sees of others' creatures, and its reports and layers, by dotted name or by their plugin's.
        visibleBy:
          anyOf:
            - type: string
              maxLength: 200
            - type: "null"
          description: A query such as perception.sees. It sees only the creatures which that returns for its own.
        events:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 1000
          description: The types without a creature that it hears.
      additionalProperties: false
    Plugin:
      type: object
      required:
        - id
        - name
        - version
        - builtIn
        - default
        - uses
        - things
        - jsonFields
        - layers
        - queries
        - reports
        - traits
        - settings
        - fields
        - commands
        - events
      properties:
        id:
          type: string
          description: "What a scenario calls it: its name, and for an override `:variant`."
        name:
          type: string
        version:
          type: integer
          format: int64
        description:
          type: string
        builtIn:
          type: boolean
        default:
          type: boolean
          description: It runs in a scenario that lists no plugins.
        uses:
          type: array
          items:
            type: object
            required:
              - name
              - optional
            properties:
              name:
                type: string
              optional:
                type: boolean
          description: Plugins that must stand before it.
        things:
          type: array
          items:
            $ref: "#/components/schemas/ThingType"
        jsonFields:
          type: array
          items:
            $ref: "#/components/schemas/JsonField"
        layers:
          type: array
          items:
            $ref: "#/components/schemas/LayerType"
        queries:
          type: array
          items:
            $ref: "#/components/schemas/QueryType"
        reports:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/JsonSchema"
        traits:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/Trait"
        settings:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/JsonSchema"
          description: Each has a default.
        fields:
          type: array
          items:
            $ref: "#/components/schemas/Field"
        commands:
          type: array
          items:
            $ref: "#/components/schemas/CommandType"
        events:
          type: array
          items:
            $ref: "#/components/schemas/EventType"
    PluginList:
      type: object
      required:
        - plugins
        - core
        - species
        - personalities
      properties:
        plugins:
          type: array
          items:
            $ref: "#/components/schemas/Plugin"
        core:
          type: object
          required:
            - fields
            - commands
            - events
          properties:
            fields:
              type: array
              items:
                $ref: "#/components/schemas/Field"
            commands:
              type: array
              items:
                $ref: "#/components/schemas/CommandType"
            events:
              type: array
              items:
                $ref: "#/components/schemas/EventType"
          description: What every world has.
        species:
          type: object
          additionalProperties:
            type: object
            required:
              - color
              - maxHp
            properties:
              color:
                type: string
              maxHp:
                type: number
        personalities:
          type: array
          items:
            type: string
    Problem:
      type: object
      required:
        - type
        - title
        - status
        - code
        - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          format: int64
        code:
          type: string
          description: Stable, for programs to branch on.
        detail:
          type: string
          description: "For people: the cause and the fix."
        path:
          type: array
          items:
            oneOf:
              - type: string
              - type: integer
                format: int64
          description: The way to the value at fault, in the request.
        plugin:
          type: string
        hook:
          type: string
        tick:
          type: integer
          format: int64
        line:
          type: integer
          description: The line of the body that is at fault.
          format: int64
      description: An error, as in RFC 9457.
    Query:
      anyOf:
        - $ref: "#/components/schemas/CollisionRaycastQuery"
        - $ref: "#/components/schemas/NavigationPathQuery"
        - $ref: "#/components/schemas/NavigationRouteQuery"
        - $ref: "#/components/schemas/PerceptionSeesQuery"
        - $ref: "#/components/schemas/PerceptionRaysQuery"
      description: A world answers the queries of its plugins.
    QueryReply:
      type: object
      required:
        - tick
        - results
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        results:
          type: array
          items:
            $ref: "#/components/schemas/QueryResult"
    QueryRequest:
      type: object
      required:
        - queries
      properties:
        queries:
          type: array
          items:
            $ref: "#/components/schemas/Query"
      additionalProperties: false
    QueryResult:
      anyOf:
        - $ref: "#/components/schemas/CollisionRaycastResult"
        - $ref: "#/components/schemas/NavigationPathResult"
        - $ref: "#/components/schemas/NavigationRouteResult"
        - $ref: "#/components/schemas/PerceptionSeesResult"
        - $ref: "#/components/schemas/PerceptionRaysResult"
        - type: object
          required:
            - ok
            - code
            - message
          properties:
            ok:
              type: boolean
              const: false
            code:
              type: string
            message:
              type: string
      description: An answer, or the reason why there is none.
    QueryType:
      type: object
      required:
        - type
        - schema
        - returns
      properties:
        type:
          type: string
        description:
          type: string
        example:
          type: object
          additionalProperties: {}
        schema:
          $ref: "#/components/schemas/JsonSchema"
        returns:
          $ref: "#/components/schemas/JsonSchema"
    Reports:
      type: object
      properties: {}
      description: What plugins report about the whole world.
    ResetRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The present seed if not given.
          format: int64
      additionalProperties: false
    ResolvedScenario:
      type: object
      required:
        - seed
        - tickRate
        - maxCreatures
        - creatures
        - terrain
        - plugins
        - settings
        - species
        - personalities
        - things
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          default: 1
          format: int64
        tickRate:
          type: integer
          minimum: 1
          maximum: 240
          default: 60
          format: int64
        maxCreatures:
          type: integer
          minimum: 0
          maximum: 10000000
          default: 1000000
          format: int64
        creatures:
          type: array
          items:
            $ref: "#/components/schemas/NewCreature"
          maxItems: 10000000
        builtInSpecies:
          type: boolean
          description: With false, the world has only the scenario's own species and personalities.
        commands:
          type: array
          items:
            type: object
            required:
              - type
            properties:
              type:
                type: string
            additionalProperties: true
          maxItems: 100000
          description: Carried out at tick 0.
        terrain:
          $ref: "#/components/schemas/Terrain"
        plugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: The run order.
        settings:
          $ref: "#/components/schemas/Settings"
        species:
          $ref: "#/components/schemas/SpeciesTable"
        personalities:
          $ref: "#/components/schemas/PersonalityTable"
        things:
          type: array
          items:
            anyOf:
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.food
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.sprout
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: collision.barrier
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  toX:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  toZ:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  open:
                    type: boolean
                    description: An open barrier stops nothing.
                  thickness:
                    type: number
                    minimum: 0
                    maximum: 1000000
                  height:
                    type: number
                    minimum: 0
                    maximum: 1000000
                additionalProperties: false
          maxItems: 1000000
      description: A scenario with its scatter placed and its defaults written out.
    RewindRequest:
      type: object
      required:
        - tick
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Lands where the world first reached this tick, before its commands.
          format: int64
      additionalProperties: false
    Scenario:
      type: object
      properties:
        extends:
          type: string
          enum:
            - meadow
            - wilds
            - village
          description: A built-in scenario to start from.
        seed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          default: 1
          format: int64
        tickRate:
          type: integer
          minimum: 1
          maximum: 240
          default: 60
          format: int64
        maxCreatures:
          type: integer
          minimum: 0
          maximum: 10000000
          default: 1000000
          format: int64
        creatures:
          type: array
          items:
            $ref: "#/components/schemas/NewCreature"
          maxItems: 10000000
        builtInSpecies:
          type: boolean
          description: With false, the world has only the scenario's own species and personalities.
        commands:
          type: array
          items:
            type: object
            required:
              - type
            properties:
              type:
                type: string
            additionalProperties: true
          maxItems: 100000
          description: Carried out at tick 0.
        terrain:
          $ref: "#/components/schemas/Terrain"
        plugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: The run order.
        addPlugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: Appended to plugins.
        settings:
          $ref: "#/components/schemas/Settings"
        species:
          $ref: "#/components/schemas/SpeciesTable"
        personalities:
          $ref: "#/components/schemas/PersonalityTable"
        things:
          type: array
          items:
            anyOf:
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.food
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.sprout
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: collision.barrier
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  toX:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  toZ:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  open:
                    type: boolean
                    description: An open barrier stops nothing.
                  thickness:
                    type: number
                    minimum: 0
                    maximum: 1000000
                  height:
                    type: number
                    minimum: 0
                    maximum: 1000000
                additionalProperties: false
          maxItems: 1000000
      additionalProperties: false
      description: How a world starts. `{}` is an empty plain.
    ScenarioChanges:
      type: object
      properties:
        terrain:
          $ref: "#/components/schemas/Terrain"
        plugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: The run order.
        addPlugins:
          type: array
          items:
            type: string
            examples:
              - movement
              - avoidance
              - flee
              - energy
              - sleep
              - stance
              - hunger
              - gathering
              - crafting
              - combat
              - collision
              - navigation
              - perception
              - steering
          maxItems: 128
          description: Appended to plugins.
        settings:
          $ref: "#/components/schemas/Settings"
        species:
          $ref: "#/components/schemas/SpeciesTable"
        personalities:
          $ref: "#/components/schemas/PersonalityTable"
      additionalProperties: false
      description: Maps merge with the world's, and lists replace.
    Server:
      type: object
      required:
        - version
        - access
        - durable
        - limits
      properties:
        version:
          type: string
        access:
          type: string
          enum:
            - full
            - view
            - player
          description: What the token of this request may do.
        player:
          type: object
          required:
            - id
            - world
            - creatures
            - commands
            - queries
          properties:
            id:
              type: string
            world:
              type: string
            creatures:
              type: array
              items:
                type: integer
                format: int64
            commands:
              type: array
              items:
                type: string
            queries:
              type: array
              items:
                type: string
          description: With a player's token.
        durable:
          type: boolean
          description: Worlds are stored, and survive a restart.
        limits:
          type: object
          required:
            - maxWorlds
            - maxCreatures
            - maxObstacles
            - maxPlayers
            - maxTicksPerStep
            - maxCommandsPerBatch
            - maxQueriesPerBatch
            - maxWorldsPerStep
            - maxCreaturesPerReply
            - maxQueuedWrites
            - maxKeptEvents
            - maxHistoryBytes
            - maxMemoryBytes
            - maxViewBytes
            - maxTickSeconds
            - checkpointTicks
            - maxBodyBytes
            - maxBodyObjects
            - maxYamlBytes
            - maxSnapshotBytes
            - maxPendingBytes
            - maxRequestsPerSecond
            - maxSockets
            - maxSocketBacklogBytes
            - maxMessageBytes
            - maxMessagesPerSecond
            - maxPlayerSockets
            - maxPlayerMessagesPerSecond
          properties:
            maxWorlds:
              type: integer
              description: Worlds on the server.
              format: int64
            maxCreatures:
              type: integer
              description: Creatures in one world.
              format: int64
            maxObstacles:
              type: integer
              description: Obstacles, ponds and ceilings in one world's terrain.
              format: int64
            maxPlayers:
              type: integer
              description: Players in one world.
              format: int64
            maxTicksPerStep:
              type: integer
              description: Ticks in one step.
              format: int64
            maxCommandsPerBatch:
              type: integer
              description: Commands in one batch or step.
              format: int64
            maxQueriesPerBatch:
              type: integer
              description: Queries in one request or observation.
              format: int64
            maxWorldsPerStep:
              type: integer
              description: Worlds stepped in one call.
              format: int64
            maxCreaturesPerReply:
              type: integer
              description: Creatures and things in one page or observation.
              format: int64
            maxQueuedWrites:
              type: integer
              description: Writes that wait for one world.
              format: int64
            maxKeptEvents:
              type: integer
              description: Events that a world keeps for readers.
              format: int64
            maxHistoryBytes:
              type: integer
              description: Bytes of one world's history. The oldest part goes first.
              format: int64
            maxMemoryBytes:
              type: integer
              description: Estimated bytes of all worlds, with their histories.
              format: int64
            maxViewBytes:
              type: integer
              description: Estimated bytes that the views of all streams keep.
              format: int64
            maxTickSeconds:
              type: integer
              description: Seconds after which a hook that has not returned fails its world.
              format: int64
            checkpointTicks:
              type: integer
              description: Ticks between checkpoints, and so the most that a seek replays.
              format: int64
            maxBodyBytes:
              type: integer
              description: Bytes in the body of a request.
              format: int64
            maxBodyObjects:
              type: integer
              description: Lists and objects in the body of a request.
              format: int64
            maxYamlBytes:
              type: integer
              description: Bytes in a body that is YAML, which is slow to read.
              format: int64
            maxSnapshotBytes:
              type: integer
              description: Bytes in a snapshot or recording that is sent to the server.
              format: int64
            maxPendingBytes:
              type: integer
              description: Estimated bytes of requests that wait, and again of replies that are not yet read.
              format: int64
            maxRequestsPerSecond:
              type: integer
              description: Requests a second from one address.
              format: int64
            maxSockets:
              type: integer
              description: Open WebSockets.
              format: int64
            maxSocketBacklogBytes:
              type: integer
              description: Bytes that wait for a WebSocket which may skip nothing.
              format: int64
            maxMessageBytes:
              type: integer
              description: Bytes in a message that a WebSocket sends to the server.
              format: int64
            maxMessagesPerSecond:
              type: integer
              description: Messages a second from one WebSocket.
              format: int64
            maxPlayerSockets:
              type: integer
              description: Open WebSockets of one player.
              format: int64
            maxPlayerMessagesPerSecond:
              type: integer
              description: Messages, requests and their commands a second from one player.
              format: int64
    Settings:
      type: object
      properties:
        movement:
          type: object
          properties:
            speedStat:
              type: number
              minimum: 0
              maximum: 1000000
              description: Times speedScale, its walking speed.
            wanderRange:
              type: number
              minimum: 0
              maximum: 1000000
              description: The width of the square in which it picks a target.
            pauseMin:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its shortest pause between walks.
            pauseMax:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its longest pause between walks.
            turnRate:
              type: number
              minimum: 0
              maximum: 1000000
              description: How fast it can turn.
            acceleration:
              type: number
              minimum: 0
              maximum: 1000000
              description: How fast it gains speed.
            deceleration:
              type: number
              minimum: 0.01
              maximum: 1000000
              description: How fast it sheds speed.
            speedScale:
              type: number
              default: 0.4
              minimum: 0
              maximum: 1000000
              description: Units a second for each point of speedStat.
            haltDeceleration:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: How fast the speed of a halted creature falls, in units/s².
            pushWeight:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1000000
              description: How much a push counts against the unit vector toward the target.
            approachDistance:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: Nearer to its target than this, it slows in proportion.
            arrivalDistance:
              type: number
              default: 1.5
              minimum: 0
              maximum: 1000000
              description: It has arrived when it is nearer than this, and slower than arrivalSpeed.
            arrivalSpeed:
              type: number
              default: 0.3
              minimum: 0
              maximum: 1000000
              description: See arrivalDistance.
            firstPauseMin:
              type: number
              default: 2
              minimum: 0
              maximum: 1000000
              description: A new creature's shortest pause, in seconds.
            firstPauseMax:
              type: number
              default: 5
              minimum: 0
              maximum: 1000000
              description: A new creature's longest pause, in seconds.
            stuckSeconds:
              type: number
              default: 2.5
              minimum: 0
              maximum: 1000000
              description: It is stuck after this long without coming stuckProgress nearer.
            stuckProgress:
              type: number
              default: 0.2
              minimum: 0
              maximum: 1000000
              description: See stuckSeconds.
            giveUpAfter:
              type: integer
              default: 4
              minimum: 1
              maximum: 1000000
              description: A goTo ends when stuck this often in a row, or later if it is slow to turn or to gain speed.
              format: int64
            pondMargin:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: A target nearer to a pond than this is moved.
            pondClearance:
              type: number
              default: 4
              minimum: 0
              maximum: 1000000
              description: How far from the pond it is moved.
          additionalProperties: false
        avoidance:
          type: object
          properties:
            weight:
              type: number
              minimum: 0
              maximum: 1000000
              description: How much it feels the pushes. 0 is not at all.
            obstacleReach:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: How far beyond its radius an obstacle repels.
            obstacleForce:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: The push at an obstacle's centre. It fades evenly to nothing at its reach.
            pondReach:
              type: number
              default: 4
              minimum: 0
              maximum: 1000000
              description: How far beyond its radius a pond repels.
            pondForce:
              type: number
              default: 5
              minimum: 0
              maximum: 1000000
              description: The push at a pond's centre.
            edgeForce:
              type: number
              default: 4
              minimum: 0
              maximum: 1000000
              description: The push at the world's edge. It fades evenly to nothing across the edge zone.
            pondMargin:
              type: number
              default: 1.5
              minimum: 0
              maximum: 1000000
              description: A creature nearer to a pond than this is put back on land.
            pondClearance:
              type: number
              default: 2
              minimum: 0
              maximum: 1000000
              description: How far from the pond it is put.
          additionalProperties: false
        flee:
          type: object
          properties:
            sprintSpeed:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its speed factor in a sprint, before the wobble.
            scaredSpeed:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its speed factor while scared but not sprinting.
            sprintTurn:
              type: number
              minimum: 0
              maximum: 1000000
              description: "Its turn factor in a sprint: 2.5 rad/s become 6."
            fearless:
              type: number
              minimum: 0
              maximum: 1
              description: At 1, nothing scares it.
            sprintSeconds:
              type: number
              default: 11
              minimum: 0
              maximum: 1000000
              description: How long a scared creature sprints; at least one tick.
            scaredSeconds:
              type: number
              default: 20
              minimum: 0
              maximum: 1000000
              description: How long it stays scared; never less than the sprint.
            minDistance:
              type: number
              default: 35
              minimum: 0
              maximum: 1000000
              description: Nearer to the threat than this, a scared creature sprints again. 0 turns that off.
            extraSprintSeconds:
              type: number
              default: 2
              minimum: 0
              maximum: 1000000
              description: How long such a further sprint lasts.
            aimDistance:
              type: number
              default: 25
              minimum: 0
              maximum: 1000000
              description: How far away from the threat it aims.
            reaimDistance:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: Nearer to its target than this, a sprinter aims again.
            edgeMargin:
              type: number
              default: 10
              minimum: 0
              maximum: 1000000
              description: An aim nearer to the world's edge than this is redirected.
            edgeSlide:
              type: number
              default: 20
              minimum: 0
              maximum: 1000000
              description: How far along the edge a redirected aim shifts.
            wobbleBase:
              type: number
              default: 0.8
              minimum: 0
              maximum: 1000000
              description: The wobble of a sprinter's speed is this, plus a sine, plus a random share.
            wobbleSwing:
              type: number
              default: 0.2
              minimum: 0
              maximum: 1000000
              description: The height of that sine.
            wobbleRate:
              type: number
              default: 8
              minimum: 0
              maximum: 1000
              description: Its rate, in rad/s.
            wobbleNoise:
              type: number
              default: 0.2
              minimum: 0
              maximum: 1000000
              description: The largest random share.
            jinkMinSeconds:
              type: number
              default: 0.3
              minimum: 0
              maximum: 1000000
              description: The shortest time between two jinks.
            jinkMaxSeconds:
              type: number
              default: 0.8
              minimum: 0
              maximum: 1000000
              description: The longest time between two jinks.
            jinkMinWidth:
              type: number
              default: 8
              minimum: 0
              maximum: 1000000
              description: A jink shifts the target sideways by a random share, from −1 to 1, of at least this.
            jinkMaxWidth:
              type: number
              default: 15
              minimum: 0
              maximum: 1000000
              description: And of at most this.
          additionalProperties: false
        energy:
          type: object
          properties:
            drain:
              type: number
              minimum: 0
              maximum: 1000000
              description: The energy it spends at rest.
            movingCost:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1000000
              description: The share of its drain that moving adds.
            speedCost:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1000000
              description: The further share that it would add at a speed equal to its speedStat.
            fatigueBelow:
              type: number
              default: 25
              minimum: 0
              maximum: 100
              description: Below this level a creature slows down.
            exhaustedSpeed:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1
              description: The share of its speed that is left at level 0.
          additionalProperties: false
        sleep:
          type: object
          properties:
            threshold:
              type: number
              minimum: 0
              maximum: 100
              description: It falls asleep below this energy.
            minSeconds:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its shortest sleep.
            maxSeconds:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its longest sleep.
            energyRegen:
              type: number
              minimum: 0
              maximum: 1000000
              description: The energy it regains in its sleep.
            hpRegen:
              type: number
              minimum: 0
              maximum: 1000000
              description: The HP it regains in its sleep.
            alertSeconds:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: How long a creature stays awake after its sleep was cut short.
          additionalProperties: false
        stance:
          type: object
          properties:
            standingHeight:
              type: number
              default: 1.8
              minimum: 0
              maximum: 1000000
              description: The room it needs to stand.
            crouchingHeight:
              type: number
              default: 1
              minimum: 0
              maximum: 1000000
              description: The room it needs to crouch.
            proneHeight:
              type: number
              default: 0.4
              minimum: 0
              maximum: 1000000
              description: The room it needs to lie. No ceiling may be lower.
            standingEyeHeight:
              type: number
              default: 1.6
              minimum: 0
              maximum: 1000000
              description: The height of its eyes when it stands.
            crouchingEyeHeight:
              type: number
              default: 0.75
              minimum: 0
              maximum: 1000000
              description: The height of its eyes when it crouches.
            proneEyeHeight:
              type: number
              default: 0.25
              minimum: 0
              maximum: 1000000
              description: The height of its eyes when it lies.
            crouchingSpeed:
              type: number
              default: 0.444
              minimum: 0
              maximum: 1000000
              description: Its speed factor when it crouches.
            proneSpeed:
              type: number
              default: 0.178
              minimum: 0
              maximum: 1000000
              description: Its speed factor when it lies.
            holdMs:
              type: number
              default: 150
              minimum: 0
              maximum: 1000000
              description: A press of at least this many milliseconds is a hold, and a shorter one a tap.
            crouchSeconds:
              type: number
              default: 0.15
              minimum: 0
              maximum: 1000000
              description: How long crouchFraction takes from 0 to 1, or back.
            proneSeconds:
              type: number
              default: 0.3
              minimum: 0
              maximum: 1000000
              description: How long proneFraction takes.
          additionalProperties: false
        hunger:
          type: object
          properties:
            rate:
              type: number
              minimum: 0
              maximum: 1000000
              description: How fast its hunger grows.
            threshold:
              type: number
              minimum: 0
              maximum: 100
              description: From this level on it looks for food.
            searchRadius:
              type: number
              minimum: 0
              maximum: 1000000
              description: How far away it finds food.
            starvationDamage:
              type: number
              minimum: 0
              maximum: 1000000
              description: The HP it loses while starving.
            foodCount:
              type: integer
              default: 60
              minimum: 0
              maximum: 200000
              description: How many food plants grow at random spots, besides those that a scenario or a command places.
              format: int64
            regrowSeconds:
              type: number
              default: 60
              minimum: 0
              maximum: 1000000
              description: How long a sprout takes to become food.
            reach:
              type: number
              default: 2.5
              minimum: 0
              maximum: 1000000
              description: It eats once it is this near to its food.
            eatSeconds:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: How long a meal takes.
            mealSize:
              type: number
              default: 60
              minimum: 0
              maximum: 100
              description: The hunger that a meal takes away.
            mealHp:
              type: number
              default: 5
              minimum: 0
              maximum: 1000000
              description: The HP that a meal restores.
            firstLevelMax:
              type: number
              default: 60
              minimum: 0
              maximum: 100
              description: A new creature's hunger is drawn from 0 to this.
            shunSeconds:
              type: number
              default: 60
              minimum: 0
              maximum: 1000000
              description: How long everybody ignores placed food that somebody could not reach.
            seekSeconds:
              type: number
              default: 45
              minimum: 0
              maximum: 1000000
              description: It gives up on a walk that takes longer than this.
            giveUpAfter:
              type: integer
              default: 3
              minimum: 1
              maximum: 1000000
              description: It gives up on a walk on which it is stuck this often.
              format: int64
            thinkSeconds:
              type: number
              default: 1
              minimum: 0
              maximum: 1000000
              description: How often an idle creature considers starting by itself.
          additionalProperties: false
        gathering:
          type: object
          properties:
            woodWanted:
              type: number
              minimum: 0
              maximum: 1000000
              description: It gathers by itself until it has this much.
            stoneWanted:
              type: number
              minimum: 0
              maximum: 1000000
              description: It gathers by itself until it has this much.
            herbsWanted:
              type: number
              minimum: 0
              maximum: 1000000
              description: It gathers by itself until it has this much.
            searchRadius:
              type: number
              minimum: 0
              maximum: 1000000
              description: How far away it finds a source.
            restSeconds:
              type: number
              minimum: 0
              maximum: 1000000
              description: Its mean pause between trips. Each is drawn from 0 to twice this.
            capacity:
              type: integer
              default: 8
              minimum: 0
              maximum: 1000000
              description: A creature that carries this much in all gathers no more.
              format: int64
            reach:
              type: number
              default: 3.5
              minimum: 0
              maximum: 1000000
              description: It gathers once it is this near to the rim of a source.
            minSeconds:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: The shortest time that gathering one piece takes.
            maxSeconds:
              type: number
              default: 5
              minimum: 0
              maximum: 1000000
              description: The longest time that gathering one piece takes.
            seekSeconds:
              type: number
              default: 45
              minimum: 0
              maximum: 1000000
              description: It gives up on a walk that takes longer than this.
            giveUpAfter:
              type: integer
              default: 3
              minimum: 1
              maximum: 1000000
              description: It gives up on a walk on which it is stuck this often.
              format: int64
            thinkSeconds:
              type: number
              default: 1
              minimum: 0
              maximum: 1000000
              description: How often an idle creature considers starting by itself.
          additionalProperties: false
        crafting:
          type: object
          properties:
            bladesWanted:
              type: number
              minimum: 0
              maximum: 1000000
              description: It crafts by itself until it has this many.
            shieldsWanted:
              type: number
              minimum: 0
              maximum: 1000000
              description: It crafts by itself until it has this many.
            potionsWanted:
              type: number
              minimum: 0
              maximum: 1000000
              description: It crafts by itself until it has this many.
            drinkBelow:
              type: number
              minimum: 0
              maximum: 1
              description: Below this share of its maxHp it drinks a potion.
            recipes:
              type: object
              properties:
                blade:
                  type: object
                  properties:
                    wood:
                      type: integer
                      default: 1
                      minimum: 0
                      maximum: 1000000
                      description: The wood it takes.
                      format: int64
                    stone:
                      type: integer
                      default: 2
                      minimum: 0
                      maximum: 1000000
                      description: The stone it takes.
                      format: int64
                    herbs:
                      type: integer
                      default: 0
                      minimum: 0
                      maximum: 1000000
                      description: The herbs it takes.
                      format: int64
                    energy:
                      type: number
                      default: 15
                      minimum: 0
                      maximum: 100
                      description: The energy it takes.
                    minSeconds:
                      type: number
                      default: 15
                      minimum: 0
                      maximum: 1000000
                      description: The shortest time it takes.
                    maxSeconds:
                      type: number
                      default: 20
                      minimum: 0
                      maximum: 1000000
                      description: The longest time it takes.
                  additionalProperties: false
                  default:
                    wood: 1
                    stone: 2
                    herbs: 0
                    energy: 15
                    minSeconds: 15
                    maxSeconds: 20
                shield:
                  type: object
                  properties:
                    wood:
                      type: integer
                      default: 2
                      minimum: 0
                      maximum: 1000000
                      description: The wood it takes.
                      format: int64
                    stone:
                      type: integer
                      default: 0
                      minimum: 0
                      maximum: 1000000
                      description: The stone it takes.
                      format: int64
                    herbs:
                      type: integer
                      default: 0
                      minimum: 0
                      maximum: 1000000
                      description: The herbs it takes.
                      format: int64
                    energy:
                      type: number
                      default: 20
                      minimum: 0
                      maximum: 100
                      description: The energy it takes.
                    minSeconds:
                      type: number
                      default: 20
                      minimum: 0
                      maximum: 1000000
                      description: The shortest time it takes.
                    maxSeconds:
                      type: number
                      default: 25
                      minimum: 0
                      maximum: 1000000
                      description: The longest time it takes.
                  additionalProperties: false
                  default:
                    wood: 2
                    stone: 0
                    herbs: 0
                    energy: 20
                    minSeconds: 20
                    maxSeconds: 25
                potion:
                  type: object
                  properties:
                    wood:
                      type: integer
                      default: 0
                      minimum: 0
                      maximum: 1000000
                      description: The wood it takes.
                      format: int64
                    stone:
                      type: integer
                      default: 0
                      minimum: 0
                      maximum: 1000000
                      description: The stone it takes.
                      format: int64
                    herbs:
                      type: integer
                      default: 2
                      minimum: 0
                      maximum: 1000000
                      description: The herbs it takes.
                      format: int64
                    energy:
                      type: number
                      default: 8
                      minimum: 0
                      maximum: 100
                      description: The energy it takes.
                    minSeconds:
                      type: number
                      default: 10
                      minimum: 0
                      maximum: 1000000
                      description: The shortest time it takes.
                    maxSeconds:
                      type: number
                      default: 12
                      minimum: 0
                      maximum: 1000000
                      description: The longest time it takes.
                  additionalProperties: false
                  default:
                    wood: 0
                    stone: 0
                    herbs: 2
                    energy: 8
                    minSeconds: 10
                    maxSeconds: 12
              additionalProperties: false
              default:
                blade:
                  wood: 1
                  stone: 2
                  herbs: 0
                  energy: 15
                  minSeconds: 15
                  maxSeconds: 20
                shield:
                  wood: 2
                  stone: 0
                  herbs: 0
                  energy: 20
                  minSeconds: 20
                  maxSeconds: 25
                potion:
                  wood: 0
                  stone: 0
                  herbs: 2
                  energy: 8
                  minSeconds: 10
                  maxSeconds: 12
              description: What each item takes.
            minEnergy:
              type: number
              default: 25
              minimum: 0
              maximum: 100
              description: The energy that it needs to start, if the recipe takes no more.
            energyRefund:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1
              description: The share of the energy that an interruption returns.
            drinkSeconds:
              type: number
              default: 2
              minimum: 0
              maximum: 1000000
              description: How long drinking a potion takes.
            potionHp:
              type: number
              default: 40
              minimum: 0
              maximum: 1000000
              description: The HP that a potion restores.
            thinkSeconds:
              type: number
              default: 1
              minimum: 0
              maximum: 1000000
              description: How often an idle creature considers starting by itself.
          additionalProperties: false
        combat:
          type: object
          properties:
            attack:
              type: number
              minimum: 0
              maximum: 1000000
              description: The mean damage of its blow, unarmed and at full energy.
            strikeSeconds:
              type: number
              minimum: 0
              maximum: 1000000
              description: The time between its blows.
            noticeRadius:
              type: number
              minimum: 0
              maximum: 1000000
              description: How far away it notices others.
            aggression:
              type: number
              minimum: 0
              maximum: 1
              description: The chance that it attacks a creature that it meets.
            opportunism:
              type: number
              minimum: 0
              maximum: 1
              description: The chance that it attacks a sleeper that it meets.
            timidity:
              type: number
              minimum: 0
              maximum: 1
              description: The chance that it runs from a waking creature that it meets and does not attack.
            yieldBelow:
              type: number
              minimum: 0
              maximum: 1
              description: A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight.
            reach:
              type: number
              default: 3
              minimum: 0
              maximum: 1000000
              description: A chase becomes a fight at this distance. A fight breaks off at twice that.
            crouchingNotice:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1
              description: The share of noticeRadius within which a crouching creature is noticed.
            proneNotice:
              type: number
              default: 0.25
              minimum: 0
              maximum: 1
              description: The share of noticeRadius within which a prone creature is noticed.
            calmSeconds:
              type: number
              default: 20
              minimum: 0
              maximum: 1000000
              description: After a meeting, a chase or a fight, it takes no notice of others for this long.
            fightSeconds:
              type: number
              default: 30
              minimum: 0
              maximum: 1000000
              description: A fight that lasts this long ends in a draw.
            damageSpread:
              type: number
              default: 0.25
              minimum: 0
              maximum: 1
              description: Each blow is weaker or stronger by a random share of up to this.
            exhaustedDamage:
              type: number
              default: 0.5
              minimum: 0
              maximum: 1
              description: The share of its damage that is left at energy 0. It rises evenly to 1 at 100.
            bladeDamage:
              type: number
              default: 1.5
              minimum: 0
              maximum: 1000000
              description: A blade multiplies the damage dealt by this.
            shieldDamage:
              type: number
              default: 0.6
              minimum: 0
              maximum: 1000000
              description: A shield multiplies the damage taken by this.
            breakChance:
              type: number
              default: 0.05
              minimum: 0
              maximum: 1
              description: The chance that a blow breaks the blade, and that it breaks the shield.
            seekSeconds:
              type: number
              default: 15
              minimum: 0
              maximum: 1000000
              description: It gives up on a chase that takes longer than this.
            giveUpAfter:
              type: integer
              default: 3
              minimum: 1
              maximum: 1000000
              description: It gives up on a walk on which it is stuck this often.
              format: int64
            thinkSeconds:
              type: number
              default: 1
              minimum: 0
              maximum: 1000000
              description: How often an idle creature considers starting by itself.
            respawn:
              type: boolean
              default: false
              description: Whether a creature that dies is replaced by a new one of its species and personality.
            respawnSeconds:
              type: number
              default: 30
              minimum: 0
              maximum: 1000000
              description: How long after the death that happens.
            respawnReasons:
              type: array
              items:
                type: string
                maxLength: 200
              default:
                - killed
                - starved
              maxItems: 100
              description: The reasons for a removal that count as a death.
          additionalProperties: false
        collision:
          type: object
          properties:
            radius:
              type: number
              minimum: 0.01
              maximum: 1000
              description: Of its body.
            separate:
              type: boolean
              default: true
              description: Bodies give way to each other, and overlap by at most a fifth.
          additionalProperties: false
        navigation:
          type: object
          properties:
            searchBudget:
              type: integer
              default: 4000
              minimum: 1
              maximum: 1000000000
              description: Once the searches of a tick have visited about this many corners, the others wait for the next.
              format: int64
            queueSeconds:
              type: number
              default: 60
              minimum: 0
              maximum: 1000000
              description: How long it waits behind others without getting nearer, before it can be called stuck.
          additionalProperties: false
        perception:
          type: object
          properties:
            range:
              type: number
              minimum: 0
              maximum: 1000000
              description: How far it sees.
            fieldOfView:
              type: number
              minimum: 0
              maximum: 6.3
              description: The whole angle that it sees, half to each side of its heading.
            memorySeconds:
              type: number
              default: 10
              minimum: 0
              maximum: 1000000
              description: How long a watcher remembers one that it has lost.
            memorySize:
              type: integer
              default: 100
              minimum: 1
              maximum: 1000000
              description: "The most that a watcher keeps in mind: the nearest of those in sight, then the last that it has lost."
              format: int64
            eyeHeight:
              type: number
              default: 1.6
              minimum: 0
              maximum: 1000000
              description: The height of the eyes, in a world without stance.
            bodyHeight:
              type: number
              default: 1.8
              minimum: 0
              maximum: 1000000
              description: The height of the body, in a world without stance.
          additionalProperties: false
        steering:
          type: object
          properties:
            reach:
              type: number
              default: 1.5
              minimum: 0
              maximum: 1000000
              description: A pursuer has reached its target at this distance, and a patrol its point.
            lookAheadSeconds:
              type: number
              default: 10
              minimum: 0
              maximum: 1000000
              description: How far ahead it works out where another will be. With 0 it heads straight for it.
            evadeDistance:
              type: number
              default: 15
              minimum: 0
              maximum: 1000000
              description: How far an evader keeps from its target.
            flockRadius:
              type: number
              default: 12
              minimum: 0
              maximum: 1000000
              description: Those of a flock that are within this distance are neighbours.
            separation:
              type: number
              default: 2
              minimum: 0
              maximum: 1000000
              description: How hard it turns from a neighbour one unit off.
            alignment:
              type: number
              default: 2
              minimum: 0
              maximum: 1000000
              description: How hard it turns to its neighbours' mean heading.
            cohesion:
              type: number
              default: 0.4
              minimum: 0
              maximum: 1000000
              description: How hard it turns to their middle, for each unit of distance.
          additionalProperties: false
      additionalProperties: false
      description: Settings, and traits for everyone, by plugin.
    SleepEndedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: sleep.ended
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    SleepInterruptCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: sleep.interrupt
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: sleep.interrupt
          creature: 1
      description: Wakes a sleeper as an attack would.
    SleepInterruptedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: sleep.interrupted
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    SleepStartCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: sleep.start
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        seconds:
          type: number
          minimum: 0
          maximum: 1000000
      additionalProperties: false
      examples:
        - type: sleep.start
          creature: 1
          seconds: 20
      description: Puts a creature to sleep at any energy, for a random time unless one is given.
    SleepStartedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: sleep.started
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    SpeciesTable:
      type: object
      additionalProperties:
        type: object
        properties:
          color:
            type: string
            pattern: ^#[0-9a-fA-F]{6}$
          maxHp:
            type: number
            exclusiveMinimum: 0
            maximum: 1000000000
          movement:
            type: object
            properties:
              speedStat:
                type: number
                minimum: 0
                maximum: 1000000
                description: Times speedScale, its walking speed.
              wanderRange:
                type: number
                minimum: 0
                maximum: 1000000
                description: The width of the square in which it picks a target.
              pauseMin:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its shortest pause between walks.
              pauseMax:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its longest pause between walks.
              turnRate:
                type: number
                minimum: 0
                maximum: 1000000
                description: How fast it can turn.
              acceleration:
                type: number
                minimum: 0
                maximum: 1000000
                description: How fast it gains speed.
              deceleration:
                type: number
                minimum: 0.01
                maximum: 1000000
                description: How fast it sheds speed.
            additionalProperties: false
          avoidance:
            type: object
            properties:
              weight:
                type: number
                minimum: 0
                maximum: 1000000
                description: How much it feels the pushes. 0 is not at all.
            additionalProperties: false
          flee:
            type: object
            properties:
              sprintSpeed:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its speed factor in a sprint, before the wobble.
              scaredSpeed:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its speed factor while scared but not sprinting.
              sprintTurn:
                type: number
                minimum: 0
                maximum: 1000000
                description: "Its turn factor in a sprint: 2.5 rad/s become 6."
              fearless:
                type: number
                minimum: 0
                maximum: 1
                description: At 1, nothing scares it.
            additionalProperties: false
          energy:
            type: object
            properties:
              drain:
                type: number
                minimum: 0
                maximum: 1000000
                description: The energy it spends at rest.
            additionalProperties: false
          sleep:
            type: object
            properties:
              threshold:
                type: number
                minimum: 0
                maximum: 100
                description: It falls asleep below this energy.
              minSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its shortest sleep.
              maxSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its longest sleep.
              energyRegen:
                type: number
                minimum: 0
                maximum: 1000000
                description: The energy it regains in its sleep.
              hpRegen:
                type: number
                minimum: 0
                maximum: 1000000
                description: The HP it regains in its sleep.
            additionalProperties: false
          stance:
            type: object
            properties: {}
            additionalProperties: false
          hunger:
            type: object
            properties:
              rate:
                type: number
                minimum: 0
                maximum: 1000000
                description: How fast its hunger grows.
              threshold:
                type: number
                minimum: 0
                maximum: 100
                description: From this level on it looks for food.
              searchRadius:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far away it finds food.
              starvationDamage:
                type: number
                minimum: 0
                maximum: 1000000
                description: The HP it loses while starving.
            additionalProperties: false
          gathering:
            type: object
            properties:
              woodWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It gathers by itself until it has this much.
              stoneWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It gathers by itself until it has this much.
              herbsWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It gathers by itself until it has this much.
              searchRadius:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far away it finds a source.
              restSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: Its mean pause between trips. Each is drawn from 0 to twice this.
            additionalProperties: false
          crafting:
            type: object
            properties:
              bladesWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It crafts by itself until it has this many.
              shieldsWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It crafts by itself until it has this many.
              potionsWanted:
                type: number
                minimum: 0
                maximum: 1000000
                description: It crafts by itself until it has this many.
              drinkBelow:
                type: number
                minimum: 0
                maximum: 1
                description: Below this share of its maxHp it drinks a potion.
            additionalProperties: false
          combat:
            type: object
            properties:
              attack:
                type: number
                minimum: 0
                maximum: 1000000
                description: The mean damage of its blow, unarmed and at full energy.
              strikeSeconds:
                type: number
                minimum: 0
                maximum: 1000000
                description: The time between its blows.
              noticeRadius:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far away it notices others.
              aggression:
                type: number
                minimum: 0
                maximum: 1
                description: The chance that it attacks a creature that it meets.
              opportunism:
                type: number
                minimum: 0
                maximum: 1
                description: The chance that it attacks a sleeper that it meets.
              timidity:
                type: number
                minimum: 0
                maximum: 1
                description: The chance that it runs from a waking creature that it meets and does not attack.
              yieldBelow:
                type: number
                minimum: 0
                maximum: 1
                description: A blow that leaves it below this share of its maxHp makes it flee. Below it, it picks no fight.
            additionalProperties: false
          collision:
            type: object
            properties:
              radius:
                type: number
                minimum: 0.01
                maximum: 1000
                description: Of its body.
            additionalProperties: false
          navigation:
            type: object
            properties: {}
            additionalProperties: false
          perception:
            type: object
            properties:
              range:
                type: number
                minimum: 0
                maximum: 1000000
                description: How far it sees.
              fieldOfView:
                type: number
                minimum: 0
                maximum: 6.3
                description: The whole angle that it sees, half to each side of its heading.
            additionalProperties: false
          steering:
            type: object
            properties: {}
            additionalProperties: false
        additionalProperties: false
      description: New or changed species, with traits by plugin.
    StanceBlockedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - wanted
      properties:
        type:
          type: string
          const: stance.blocked
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        wanted:
          enum:
            - standing
            - crouching
            - prone
          type: string
    StanceChangedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - from
        - to
      properties:
        type:
          type: string
          const: stance.changed
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        from:
          enum:
            - standing
            - crouching
            - prone
          type: string
        to:
          enum:
            - standing
            - crouching
            - prone
          type: string
    StanceKeyCommand:
      type: object
      required:
        - type
        - creature
        - key
        - action
      properties:
        type:
          type: string
          const: stance.key
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        key:
          enum:
            - crouch
            - prone
            - jump
          type: string
        action:
          enum:
            - down
            - up
            - tap
            - cancel
          type: string
          description: cancel lets go of a key without a tap.
        heldMs:
          type: number
          minimum: 0
          maximum: 1000000000000
          description: "With up: how long the key was down, measured at the keyboard."
      additionalProperties: false
      examples:
        - type: stance.key
          creature: 1
          key: crouch
          action: tap
      description: Presses or releases a stance key. A tap changes the base stance; a hold lowers the creature until it ends.
    Stats:
      type: object
      required:
        - tick
        - creatureCount
        - fields
        - things
        - reports
        - timing
        - lagSeconds
        - historyBytes
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        creatureCount:
          type: integer
          format: int64
        fields:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/Aggregate"
          description: By dotted name. Empty if no creature passes the filters.
        things:
          type: object
          additionalProperties:
            type: integer
            format: int64
          description: How many there are of each type.
        reports:
          $ref: "#/components/schemas/Reports"
        timing:
          type: object
          required:
            - ticks
            - tickMs
            - pluginMs
          properties:
            ticks:
              type: integer
              format: int64
            tickMs:
              type: number
            pluginMs:
              type: object
              additionalProperties:
                type: number
          description: "Mean milliseconds a tick in this epoch: in all, and by plugin."
        lagSeconds:
          type: number
          description: Real time that the world could not catch up on.
        historyBytes:
          type: integer
          format: int64
    SteeringEvadeCommand:
      type: object
      required:
        - type
        - creature
        - target
      properties:
        type:
          type: string
          const: steering.evade
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        target:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        distance:
          type: number
          minimum: 0
          maximum: 1000000
          description: How far it keeps away. By default, the setting evadeDistance.
      additionalProperties: false
      examples:
        - type: steering.evade
          creature: 1
          target: 2
      description: Keeps away from another, and from where that is going.
    SteeringFlockCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: steering.flock
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: steering.flock
          creature: 1
      description: Moves as one with the others near it that have this order.
    SteeringFollowCommand:
      type: object
      required:
        - type
        - creature
        - target
      properties:
        type:
          type: string
          const: steering.follow
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        target:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        offset:
          type: object
          required:
            - x
            - z
          properties:
            x:
              type: number
              minimum: -1000000
              maximum: 1000000
            z:
              type: number
              minimum: -1000000
              maximum: 1000000
          additionalProperties: false
      additionalProperties: false
      examples:
        - type: steering.follow
          creature: 1
          target: 2
          offset:
            x: 2
            z: -3
      description: "Keeps a place beside another, given as if that faced +Z. By default it is 3 behind: z is −3."
    SteeringInterposeCommand:
      type: object
      required:
        - type
        - creature
        - a
        - b
      properties:
        type:
          type: string
          const: steering.interpose
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        a:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        b:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: steering.interpose
          creature: 1
          a: 2
          b: 3
      description: Keeps halfway between two others.
    SteeringLostTargetEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: steering.lostTarget
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    SteeringPatrolCommand:
      type: object
      required:
        - type
        - creature
        - points
      properties:
        type:
          type: string
          const: steering.patrol
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        points:
          type: array
          items:
            type: object
            required:
              - x
              - z
            properties:
              x:
                type: number
                minimum: -1000000
                maximum: 1000000
              z:
                type: number
                minimum: -1000000
                maximum: 1000000
            additionalProperties: false
          minItems: 1
          maxItems: 1000
        loop:
          type: boolean
          description: With false, it ends at the last point, in steering.reached.
      additionalProperties: false
      examples:
        - type: steering.patrol
          creature: 1
          points:
            - x: -20
              z: 10
            - x: -20
              z: -20
      description: Walks from point to point, round and round. It leaves out a point that it cannot get to.
    SteeringPursueCommand:
      type: object
      required:
        - type
        - creature
        - target
      properties:
        type:
          type: string
          const: steering.pursue
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        target:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        distance:
          type: number
          minimum: 0
          maximum: 1000000
          description: How near it must come. By default, the setting reach.
      additionalProperties: false
      examples:
        - type: steering.pursue
          creature: 1
          target: 2
      description: Runs to where it can meet another. Ends in steering.reached or steering.lostTarget.
    SteeringReachedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: steering.reached
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        target:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    SteeringStopCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: steering.stop
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
      additionalProperties: false
      examples:
        - type: steering.stop
          creature: 1
      description: Ends its order. It stands until movement.release, or the next order.
    SteeringWaypointEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
        - index
      properties:
        type:
          type: string
          const: steering.waypoint
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        index:
          type: integer
          description: The place of the point in its route.
          format: int64
    StepOutcome:
      anyOf:
        - type: object
          required:
            - id
            - tick
            - time
            - epoch
            - results
            - events
            - missed
          properties:
            id:
              type: string
            tick:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: The number of steps that the world has taken.
              format: int64
            time:
              type: number
              description: Simulated seconds.
            epoch:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: Rises with each reset, restore, rewind, change of scenario and recovery from a crash.
              format: int64
            results:
              type: array
              items:
                $ref: "#/components/schemas/CommandResult"
              description: One for each command.
            events:
              type: array
              items:
                $ref: "#/components/schemas/Event"
              description: All since the last step.
            missed:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: How many events were due before these, but are no longer kept.
              format: int64
            stopped:
              type: string
              description: The reason, if a plugin ended the step.
            creatures:
              oneOf:
                - type: array
                  items:
                    $ref: "#/components/schemas/Creature"
                - $ref: "#/components/schemas/Columns"
            things:
              type: array
              items:
                $ref: "#/components/schemas/Thing"
            nearby:
              type: array
              items:
                $ref: "#/components/schemas/Surroundings"
            queries:
              type: array
              items:
                $ref: "#/components/schemas/QueryResult"
              description: One for each query.
            reports:
              $ref: "#/components/schemas/Reports"
            layers:
              $ref: "#/components/schemas/Layers"
        - type: object
          required:
            - id
            - error
          properties:
            id:
              type: string
            error:
              $ref: "#/components/schemas/Fault"
    StepReply:
      type: object
      required:
        - tick
        - time
        - epoch
        - results
        - events
        - missed
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        time:
          type: number
          description: Simulated seconds.
        epoch:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each reset, restore, rewind, change of scenario and recovery from a crash.
          format: int64
        results:
          type: array
          items:
            $ref: "#/components/schemas/CommandResult"
          description: One for each command.
        events:
          type: array
          items:
            $ref: "#/components/schemas/Event"
          description: All since the last step.
        missed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: How many events were due before these, but are no longer kept.
          format: int64
        stopped:
          type: string
          description: The reason, if a plugin ended the step.
        creatures:
          oneOf:
            - type: array
              items:
                $ref: "#/components/schemas/Creature"
            - $ref: "#/components/schemas/Columns"
        things:
          type: array
          items:
            $ref: "#/components/schemas/Thing"
        nearby:
          type: array
          items:
            $ref: "#/components/schemas/Surroundings"
        queries:
          type: array
          items:
            $ref: "#/components/schemas/QueryResult"
          description: One for each query.
        reports:
          $ref: "#/components/schemas/Reports"
        layers:
          $ref: "#/components/schemas/Layers"
    StepRequest:
      type: object
      properties:
        reset:
          anyOf:
            - type: boolean
            - $ref: "#/components/schemas/ResetRequest"
          description: Resets the world first.
        commands:
          type: array
          items:
            $ref: "#/components/schemas/Command"
          description: Carried out in order, before the first tick.
        ticks:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: 1 if not given. 0 acts and looks without advancing.
          format: int64
        observe:
          $ref: "#/components/schemas/Observe"
        expectTick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: If the world is at another tick, the step is refused with tick_mismatch.
          format: int64
        expectEpoch:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: If the world is in another epoch, the step is refused with epoch_mismatch.
          format: int64
        requestId:
          type: string
          minLength: 1
          maxLength: 200
          description: A repeat gets the first reply again.
      additionalProperties: false
    Surroundings:
      type: object
      required:
        - id
        - creatures
        - things
        - obstacles
      properties:
        id:
          type: integer
          format: int64
        creatures:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Creature"
              - $ref: "#/components/schemas/Offset"
        things:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Thing"
              - $ref: "#/components/schemas/Offset"
        obstacles:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Obstacle"
              - $ref: "#/components/schemas/Offset"
          description: The distance is to the rim.
        walls:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/WallPoint"
              - $ref: "#/components/schemas/Offset"
          description: If the world has any. The distance is to the face.
      description: Around one creature, nearest first.
    Terrain:
      type: object
      properties:
        halfSize:
          type: number
          minimum: 1
          maximum: 1000000
          description: The world reaches this far from its centre.
        edgeZone:
          type: number
          minimum: 0
          maximum: 1000000
          description: The band along the edge that creatures avoid.
        obstacles:
          type: array
          items:
            type: object
            required:
              - kind
              - x
              - z
              - radius
            properties:
              kind:
                type: string
                enum:
                  - tree
                  - rock
                  - bush
              x:
                type: number
                minimum: -1000000
                maximum: 1000000
              z:
                type: number
                minimum: -1000000
                maximum: 1000000
              radius:
                type: number
                exclusiveMinimum: 0
                maximum: 1000000
            additionalProperties: false
          maxItems: 400000
        ponds:
          type: array
          items:
            type: object
            required:
              - x
              - z
              - radius
            properties:
              x:
                type: number
                minimum: -1000000
                maximum: 1000000
              z:
                type: number
                minimum: -1000000
                maximum: 1000000
              radius:
                type: number
                exclusiveMinimum: 0
                maximum: 1000000
            additionalProperties: false
          maxItems: 256
        ceilings:
          type: array
          items:
            type: object
            required:
              - x
              - z
              - radius
              - clearance
            properties:
              x:
                type: number
                minimum: -1000000
                maximum: 1000000
              z:
                type: number
                minimum: -1000000
                maximum: 1000000
              radius:
                type: number
                exclusiveMinimum: 0
                maximum: 1000000
              clearance:
                type: number
                exclusiveMinimum: 0
                maximum: 1000000
            additionalProperties: false
          maxItems: 10000
        walls:
          type: array
          items:
            type: object
            required:
              - points
            properties:
              points:
                type: array
                items:
                  type: object
                  required:
                    - x
                    - z
                  properties:
                    x:
                      type: number
                      minimum: -1000000
                      maximum: 1000000
                    z:
                      type: number
                      minimum: -1000000
                      maximum: 1000000
                  additionalProperties: false
                minItems: 2
                maxItems: 100000
              kind:
                type: string
                enum:
                  - wall
                  - water
                default: wall
                description: Water stops walking, and not sight.
              filled:
                type: boolean
                default: false
                description: It is a polygon, and not a line.
              thickness:
                type: number
                minimum: 0
                maximum: 1000000
                default: 0.5
                description: Of a line.
              height:
                type: number
                minimum: 0
                maximum: 1000000
                default: 3
            additionalProperties: false
            description: A line through some points, with round ends, or the polygon within them.
          maxItems: 50000
        tiles:
          type: object
          properties:
            x:
              type: number
              minimum: -1000000
              maximum: 1000000
              description: The corner of the first row's first cell. Centred if not given.
            z:
              type: number
              minimum: -1000000
              maximum: 1000000
            cell:
              type: number
              minimum: 0.01
              maximum: 100
              description: The side of a tile. 1 if not given.
            rows:
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 2048
              minItems: 1
              maxItems: 2048
          additionalProperties: false
          description: "Rows of # (wall), ~ (water) and . (free). They advance along +Z, and all outside them is wall."
        scatter:
          type: object
          properties:
            tree:
              type: integer
              minimum: 0
              maximum: 100000
              format: int64
            rock:
              type: integer
              minimum: 0
              maximum: 100000
              format: int64
            bush:
              type: integer
              minimum: 0
              maximum: 100000
              format: int64
          additionalProperties: false
          description: How many more obstacles of each kind the seed places.
      additionalProperties: false
    Thing:
      anyOf:
        - $ref: "#/components/schemas/HungerFoodThing"
        - $ref: "#/components/schemas/HungerSproutThing"
        - $ref: "#/components/schemas/CollisionBarrierThing"
      description: What a plugin puts on the map.
    ThingList:
      type: object
      required:
        - tick
        - things
      properties:
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        things:
          type: array
          items:
            $ref: "#/components/schemas/Thing"
    ThingType:
      type: object
      required:
        - type
        - color
        - radius
        - fields
      properties:
        type:
          type: string
        description:
          type: string
        color:
          type: string
        radius:
          type: number
        fields:
          type: array
          items:
            $ref: "#/components/schemas/Field"
        jsonFields:
          type: array
          items:
            $ref: "#/components/schemas/JsonField"
    ThingUpdate:
      type: object
      properties:
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        toX:
          type: number
          minimum: -1000000
          maximum: 1000000
          description: Its other end.
        toZ:
          type: number
          minimum: -1000000
          maximum: 1000000
          description: Its other end.
        open:
          type: boolean
          description: An open barrier stops nothing.
        thickness:
          type: number
          minimum: 0
          maximum: 1000000
        height:
          type: number
          minimum: 0
          maximum: 1000000
      additionalProperties: false
      description: The writable fields of its type.
    Trait:
      type: object
      required:
        - default
      properties:
        default:
          type: number
        since:
          type: integer
          description: The version of its plugin that added it.
          format: int64
        description:
          type: string
        min:
          type: number
        max:
          type: number
        unit:
          type: string
        species:
          type: object
          additionalProperties:
            type: number
        personalities:
          type: object
          additionalProperties:
            type: number
      description: A number that may differ by species and by personality.
    WallPoint:
      type: object
      required:
        - kind
        - height
        - x
        - z
      properties:
        kind:
          type: string
          enum:
            - wall
            - water
        height:
          type: number
        x:
          type: number
        z:
          type: number
      description: The nearest point of one straight edge.
    World:
      type: object
      required:
        - id
        - status
        - epoch
        - tick
        - time
        - tickRate
        - seed
        - speed
        - creatureCount
        - plugins
        - oldestTick
      properties:
        id:
          type: string
        status:
          type: string
          enum:
            - paused
            - running
            - failed
        epoch:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each reset, restore, rewind, change of scenario and recovery from a crash.
          format: int64
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        time:
          type: number
          description: Simulated seconds.
        tickRate:
          type: integer
          description: Ticks in a simulated second.
          format: int64
        seed:
          type: integer
          format: int64
        speed:
          type: number
          description: Simulated seconds in a real one, while it runs.
        creatureCount:
          type: integer
          format: int64
        plugins:
          type: array
          items:
            type: string
        oldestTick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The earliest tick to which it can be rewound or forked.
          format: int64
        lastTick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: "While it plays a recording: the tick at which that ends."
          format: int64
        error:
          $ref: "#/components/schemas/Fault"
        upgrade:
          type: object
          required:
            - message
            - tick
            - lostTicks
            - lostCommands
          properties:
            message:
              type: string
              description: "For people: the cause and the fix."
            tick:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: The number of steps that the world has taken.
              format: int64
            lostTicks:
              type: integer
              format: int64
            lostCommands:
              type: integer
              format: int64
          description: What a stored world could not replay under new versions of its plugins.
        halted:
          type: boolean
          description: It is set to run, but waits until it can be stored again.
        thread:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The worker thread that it lives on, if the server has any.
          format: int64
    WorldAddThingsCommand:
      type: object
      required:
        - type
        - things
      properties:
        type:
          type: string
          const: world.addThings
        things:
          type: array
          items:
            anyOf:
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.food
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: hunger.sprout
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                additionalProperties: false
              - type: object
                required:
                  - type
                  - x
                  - z
                properties:
                  type:
                    type: string
                    const: collision.barrier
                  x:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  z:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                  toX:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  toZ:
                    type: number
                    minimum: -1000000
                    maximum: 1000000
                    description: Its other end.
                  open:
                    type: boolean
                    description: An open barrier stops nothing.
                  thickness:
                    type: number
                    minimum: 0
                    maximum: 1000000
                  height:
                    type: number
                    minimum: 0
                    maximum: 1000000
                additionalProperties: false
          maxItems: 1000000
      additionalProperties: false
      description: Adds things, each with its type, its place and any of its writable fields.
    WorldPluginsChangedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - removed
        - replaced
      properties:
        type:
          type: string
          const: world.pluginsChanged
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        removed:
          type: array
          items:
            type: string
        replaced:
          type: array
          items:
            type: string
    WorldRemoveCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: world.remove
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        reason:
          type: string
          maxLength: 200
          description: Why it goes, such as "starved".
      additionalProperties: false
      examples:
        - type: world.remove
          creature: 1
      description: Removes a creature. Its id is never used again.
    WorldRemoveThingCommand:
      type: object
      required:
        - type
        - thing
      properties:
        type:
          type: string
          const: world.removeThing
        thing:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a thing.
          x-thing: true
          format: int64
      additionalProperties: false
      examples:
        - type: world.removeThing
          thing: 1
      description: Removes a thing. Its id is never used again.
    WorldRemovedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: world.removed
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        reason:
          type: string
          maxLength: 200
          description: Why it goes, such as "starved".
    WorldSpawnCommand:
      type: object
      required:
        - type
        - species
      properties:
        type:
          type: string
          const: world.spawn
        species:
          type: string
        count:
          type: integer
          minimum: 1
          maximum: 10000000
          format: int64
        personality:
          type: string
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        heading:
          type: number
          minimum: -3.141592653589793
          maximum: 3.141592653589793
          description: Radians from +Z toward +X.
        hp:
          type: number
          minimum: 0
          maximum: 1000000000
          description: At most the species' maxHp.
        energy:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: The energy it has left.
          additionalProperties: false
        stance:
          type: object
          properties:
            base:
              type: string
              enum:
                - standing
                - crouching
                - prone
              description: The stance it returns to. Taps change it.
          additionalProperties: false
        hunger:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: How hungry it is. At 100 it starves.
          additionalProperties: false
        gathering:
          type: object
          properties:
            wood:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The wood that it carries.
              format: int64
            stone:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The stone that it carries.
              format: int64
            herbs:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The herbs that it carries.
              format: int64
          additionalProperties: false
        crafting:
          type: object
          properties:
            blades:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The blades that it has.
              format: int64
            shields:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The shields that it has.
              format: int64
            potions:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The potions that it has.
              format: int64
          additionalProperties: false
        perception:
          type: object
          properties:
            watching:
              type: boolean
              description: It keeps a memory, and tells whom it spots and loses.
          additionalProperties: false
      additionalProperties: false
      description: Adds creatures. What is left out is drawn by the seed.
    WorldSpawnedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - creature
      properties:
        type:
          type: string
          const: world.spawned
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        parent:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
    WorldStoppedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - reason
      properties:
        type:
          type: string
          const: world.stopped
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        reason:
          type: string
          maxLength: 200
    WorldThingAddedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - thing
        - thingType
      properties:
        type:
          type: string
          const: world.thingAdded
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        thing:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a thing.
          x-thing: true
          format: int64
        thingType:
          type: string
    WorldThingRemovedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - thing
        - thingType
      properties:
        type:
          type: string
          const: world.thingRemoved
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        thing:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a thing.
          x-thing: true
          format: int64
        thingType:
          type: string
    WorldThingUpdatedEvent:
      type: object
      required:
        - type
        - tick
        - seq
        - thing
        - thingType
      properties:
        type:
          type: string
          const: world.thingUpdated
        tick:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The number of steps that the world has taken.
          format: int64
        seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: Rises with each event of a world.
          format: int64
        thing:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a thing.
          x-thing: true
          format: int64
        thingType:
          type: string
    WorldUpdateCommand:
      type: object
      required:
        - type
        - creature
      properties:
        type:
          type: string
          const: world.update
        creature:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a creature.
          x-creature: true
          format: int64
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        heading:
          type: number
          minimum: -3.141592653589793
          maximum: 3.141592653589793
          description: Radians from +Z toward +X.
        hp:
          type: number
          minimum: 0
          maximum: 1000000000
          description: At most the species' maxHp.
        energy:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: The energy it has left.
          additionalProperties: false
        stance:
          type: object
          properties:
            base:
              type: string
              enum:
                - standing
                - crouching
                - prone
              description: The stance it returns to. Taps change it.
          additionalProperties: false
        hunger:
          type: object
          properties:
            level:
              type: number
              minimum: 0
              maximum: 100
              description: How hungry it is. At 100 it starves.
          additionalProperties: false
        gathering:
          type: object
          properties:
            wood:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The wood that it carries.
              format: int64
            stone:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The stone that it carries.
              format: int64
            herbs:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The herbs that it carries.
              format: int64
          additionalProperties: false
        crafting:
          type: object
          properties:
            blades:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The blades that it has.
              format: int64
            shields:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The shields that it has.
              format: int64
            potions:
              type: integer
              minimum: 0
              maximum: 1000000
              description: The potions that it has.
              format: int64
          additionalProperties: false
        perception:
          type: object
          properties:
            watching:
              type: boolean
              description: It keeps a memory, and tells whom it spots and loses.
          additionalProperties: false
      additionalProperties: false
      examples:
        - type: world.update
          creature: 1
          x: 10
          z: -4
      description: Sets writable fields of a creature.
    WorldUpdateThingCommand:
      type: object
      required:
        - type
        - thing
      properties:
        type:
          type: string
          const: world.updateThing
        x:
          type: number
          minimum: -1000000
          maximum: 1000000
        z:
          type: number
          minimum: -1000000
          maximum: 1000000
        toX:
          type: number
          minimum: -1000000
          maximum: 1000000
          description: Its other end.
        toZ:
          type: number
          minimum: -1000000
          maximum: 1000000
          description: Its other end.
        open:
          type: boolean
          description: An open barrier stops nothing.
        thickness:
          type: number
          minimum: 0
          maximum: 1000000
        height:
          type: number
          minimum: 0
          maximum: 1000000
        thing:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The id of a thing.
          x-thing: true
          format: int64
      additionalProperties: false
      examples:
        - type: world.updateThing
          thing: 1
          x: 10
          z: -4
      description: Moves a thing, or sets its writable fields.
