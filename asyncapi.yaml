asyncapi: 3.1.0
info:
  title: Wildtick sockets
  version: 0.2.0
  description: Wildtick's WebSockets. Pass over keys, events and labels that you do not know.
  license:
    name: MIT
defaultContentType: application/json
servers:
  local:
    host: localhost:8080
    protocol: ws
    description: Where wildtick serve listens.
channels:
  stream:
    address: /v1/worlds/{id}/stream
    description: Watch and control one world. The server sends `hello`, then a frame at once and on every change. Lists in
      the query are separated by commas.
    parameters:
      id:
        description: The id of a world.
        examples:
          - default
    bindings:
      ws:
        method: GET
        query:
          type: object
          properties:
            format:
              type: string
              enum:
                - json
                - binary
              default: json
              description: How frames are written. The rest is JSON.
            rate:
              type: number
              minimum: 0.01
              maximum: 240
              description: At most this many frames a second. 20 by default.
            every:
              type: integer
              minimum: 1
              maximum: 9007199254740991
              description: "Instead of rate: each tick that is a multiple of this, with none skipped."
              format: int64
            after:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: Starts with the events that follow this seq.
              format: int64
            window:
              type: integer
              minimum: 1
              maximum: 9007199254740991
              description: Skips frames while this many are not acknowledged. It has no effect with every.
              format: int64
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
            token:
              type: string
              description: The server's token, its view token or a player's, if it has one.
          additionalProperties: false
    messages:
      hello:
        $ref: "#/components/messages/hello"
      tick:
        $ref: "#/components/messages/tick"
      result:
        $ref: "#/components/messages/result"
      error:
        $ref: "#/components/messages/error"
      binaryFrame:
        $ref: "#/components/messages/binaryFrame"
      command:
        $ref: "#/components/messages/command"
      query:
        $ref: "#/components/messages/query"
      step:
        $ref: "#/components/messages/step"
      subscribe:
        $ref: "#/components/messages/subscribe"
      ack:
        $ref: "#/components/messages/ack"
  lockstep:
    address: /v1/lockstep
    description: Step many worlds of a task, with one array of numbers each way. The two sides take turns, and each message
      gets one answer. docs/lockstep.md has the details.
    bindings:
      ws:
        method: GET
        query:
          type: object
          properties:
            token:
              type: string
              description: The server's token.
          additionalProperties: false
    messages:
      lockstepOpen:
        $ref: "#/components/messages/lockstepOpen"
      lockstepStep:
        $ref: "#/components/messages/lockstepStep"
      lockstepReady:
        $ref: "#/components/messages/lockstepReady"
      lockstepError:
        $ref: "#/components/messages/lockstepError"
      lockstepReply:
        $ref: "#/components/messages/lockstepReply"
operations:
  show:
    action: send
    summary: What the server sends.
    channel:
      $ref: "#/channels/stream"
    messages:
      - $ref: "#/channels/stream/messages/hello"
      - $ref: "#/channels/stream/messages/tick"
      - $ref: "#/channels/stream/messages/result"
      - $ref: "#/channels/stream/messages/error"
      - $ref: "#/channels/stream/messages/binaryFrame"
  listen:
    action: receive
    summary: What a client may send.
    channel:
      $ref: "#/channels/stream"
    messages:
      - $ref: "#/channels/stream/messages/command"
      - $ref: "#/channels/stream/messages/query"
      - $ref: "#/channels/stream/messages/step"
      - $ref: "#/channels/stream/messages/subscribe"
      - $ref: "#/channels/stream/messages/ack"
  answer:
    action: send
    summary: What the server answers.
    channel:
      $ref: "#/channels/lockstep"
    messages:
      - $ref: "#/channels/lockstep/messages/lockstepReady"
      - $ref: "#/channels/lockstep/messages/lockstepError"
      - $ref: "#/channels/lockstep/messages/lockstepReply"
  takeTurn:
    action: receive
    summary: What a client may ask.
    channel:
      $ref: "#/channels/lockstep"
    messages:
      - $ref: "#/channels/lockstep/messages/lockstepOpen"
      - $ref: "#/channels/lockstep/messages/lockstepStep"
components:
  messages:
    hello:
      summary: Comes first, and again before the first frame of a new epoch, a failure or other fields.
      payload:
        type: object
        required:
          - type
          - world
          - terrain
          - species
          - fields
          - things
        properties:
          type:
            type: string
            const: hello
          world:
            anyOf:
              - $ref: "#/components/schemas/World"
              - type: object
                required:
                  - id
                  - status
                  - epoch
                  - tick
                  - time
                  - tickRate
                  - speed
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
                  speed:
                    type: number
                    description: Simulated seconds in a real one, while it runs.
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
                description: For a player.
          player:
            $ref: "#/components/schemas/Player"
          ownFields:
            type: array
            items:
              $ref: "#/components/schemas/Field"
            description: Of a player's own creatures.
          terrain:
            $ref: "#/components/schemas/Terrain"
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
                  description: A CSS colour.
                maxHp:
                  type: number
            description: By name.
          fields:
            type: array
            items:
              $ref: "#/components/schemas/Field"
            description: Of creatures, the id first. Binary frames have them in this order.
          things:
            type: array
            items:
              $ref: "#/components/schemas/ThingType"
            description: The types of things in this view.
          jsonFields:
            type: array
            items:
              $ref: "#/components/schemas/JsonField"
            description: Of creatures. Binary frames leave them out.
          layers:
            type: array
            items:
              $ref: "#/components/schemas/LayerType"
            description: With the filter layers.
    tick:
      summary: A frame in the JSON format. It is complete in itself.
      payload:
        type: object
        required:
          - type
          - tick
          - time
          - status
          - speed
          - seq
          - events
          - missed
          - creatures
          - things
        properties:
          type:
            type: string
            const: tick
          tick:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: How many steps the world has taken.
            format: int64
          time:
            type: number
            description: Simulated seconds.
          status:
            type: string
            enum:
              - paused
              - running
              - failed
          speed:
            type: number
            description: Simulated seconds in a real one, while it runs.
          seq:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: Give this as after to get the events that follow this frame.
            format: int64
          events:
            type: array
            items:
              $ref: "#/components/schemas/Event"
            description: The events since this socket's last frame.
          missed:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: How many events since then are no longer kept.
            format: int64
          creatures:
            anyOf:
              - type: array
                items:
                  $ref: "#/components/schemas/Creature"
              - $ref: "#/components/schemas/Columns"
          own:
            type: array
            items:
              $ref: "#/components/schemas/Creature"
            description: "With layout=columns: a player's own creatures."
          things:
            type: array
            items:
              $ref: "#/components/schemas/Thing"
          reports:
            $ref: "#/components/schemas/Reports"
          layers:
            $ref: "#/components/schemas/Layers"
    result:
      summary: Answers a command, a query, a step or a subscribe, with the keys of its HTTP reply.
      payload:
        type: object
        required:
          - type
          - ok
        properties:
          type:
            type: string
            const: result
          id:
            anyOf:
              - type: string
                maxLength: 200
              - type: number
            description: Yours to choose. The answer repeats it.
          ok:
            type: boolean
            description: False if the world's rules turned a command down.
          appliedTick:
            type: integer
            minimum: 0
            maximum: 9007199254740991
            description: "For a command: the tick at which it was carried out."
            format: int64
          code:
            type: string
          message:
            type: string
      examples:
        - payload:
            type: result
            id: 1
            ok: true
    error:
      summary: Answers a bad message, which changed nothing, or says why the socket is about to close.
      payload:
        type: object
        required:
          - type
          - code
          - message
        properties:
          type:
            type: string
            const: error
          id:
            anyOf:
              - type: string
                maxLength: 200
              - type: number
            description: Yours to choose. The answer repeats it.
          code:
            type: string
            description: Stable.
          message:
            type: string
            description: For people.
      examples:
        - payload:
            type: error
            id: 1
            code: invalid_message
            message: "command: Missing."
    binaryFrame:
      summary: A frame in the binary format, which docs/binary-format.md lays out.
      contentType: application/octet-stream
      payload:
        type: string
        format: binary
    command:
      summary: Carries out one command between two ticks.
      payload:
        type: object
        properties:
          type:
            type: string
            const: command
          command:
            $ref: "#/components/schemas/Command"
          id:
            anyOf:
              - type: string
                maxLength: 200
              - type: number
            description: Yours to choose. The answer repeats it.
        additionalProperties: false
        required:
          - type
          - command
      examples:
        - payload:
            type: command
            id: 1
            command:
              type: world.update
              creature: 1
              x: 10
              z: -4
    query:
      summary: Asks a plugin a question. The view token may.
      payload:
        type: object
        properties:
          type:
            type: string
            const: query
          query:
            $ref: "#/components/schemas/Query"
          id:
            anyOf:
              - type: string
                maxLength: 200
              - type: number
            description: Yours to choose. The answer repeats it.
        additionalProperties: false
        required:
          - type
          - query
    step:
      summary: Acts, advances and looks, like POST /v1/worlds/{id}/step.
      payload:
        type: object
        properties:
          type:
            type: string
            const: step
          id:
            anyOf:
              - type: string
                maxLength: 200
              - type: number
            description: Yours to choose. The answer repeats it.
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
        required:
          - type
      examples:
        - payload:
            type: step
            id: 2
            ticks: 60
            observe:
              ids:
                - 1
              fields:
                - x
                - z
    subscribe:
      summary: Replaces the filters. The pace stays unless rate or every is given.
      payload:
        type: object
        properties:
          type:
            type: string
            const: subscribe
          id:
            anyOf:
              - type: string
                maxLength: 200
              - type: number
            description: Yours to choose. The answer repeats it.
          rate:
            type: number
            minimum: 0.01
            maximum: 240
            description: At most this many frames a second. 20 by default.
          every:
            type: integer
            minimum: 1
            maximum: 9007199254740991
            description: "Instead of rate: each tick that is a multiple of this, with none skipped."
            format: int64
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
        additionalProperties: false
        required:
          - type
      examples:
        - payload:
            type: subscribe
            id: 3
            fields:
              - x
              - z
              - heading
            area:
              - -20
              - -20
              - 20
              - 20
    ack:
      summary: Acknowledges frames on a socket that was opened with a window. It gets no answer.
      payload:
        type: object
        required:
          - type
          - frames
        properties:
          type:
            type: string
            const: ack
          frames:
            type: integer
            minimum: 1
            maximum: 9007199254740991
            description: How many frames this socket has had in all.
            format: int64
        additionalProperties: false
      examples:
        - payload:
            type: ack
            frames: 12
    lockstepOpen:
      summary: A client's first message. It makes the worlds of a task.
      payload:
        type: object
        required:
          - type
          - task
        properties:
          type:
            type: string
            const: open
          task:
            $ref: "#/components/schemas/Task"
          worlds:
            type: integer
            minimum: 1
            default: 1
            format: int64
          name:
            type: string
            pattern: ^[a-z0-9][a-z0-9_-]{0,39}$
            default: task
            description: What the worlds' ids start with.
          keep:
            type: boolean
            default: false
            description: The worlds stay when the socket closes.
        additionalProperties: false
      examples:
        - payload:
            type: open
            task:
              scenario:
                creatures:
                  - species: voltik
              action:
                command:
                  type: movement.drive
                arguments:
                  - x
                  - z
              observe:
                fields:
                  - x
                  - z
              reward: x
            worlds: 32
    lockstepStep:
      summary: Steps the worlds, as little-endian 64-bit floats.
      description: For each world a seed that starts an episode, -1 to go on or -2 to hold. Then an action for each row of the
        last reply, where all NaN is no command. Then perhaps a list of StepExtra, as JSON in UTF-8.
      contentType: application/octet-stream
      payload:
        type: string
        format: binary
    lockstepReady:
      summary: Answers open, and says what the numbers of the task mean.
      payload:
        type: object
        required:
          - type
          - worlds
          - actions
          - observation
          - species
        properties:
          type:
            type: string
            const: ready
          worlds:
            type: array
            items:
              type: string
            description: Their ids.
          actions:
            type: array
            items:
              $ref: "#/components/schemas/ActionInfo"
          observation:
            type: array
            items:
              $ref: "#/components/schemas/ObservationPart"
          species:
            type: array
            items:
              type: string
            description: A row's species is a place in this list.
    lockstepError:
      summary: Answers a message that failed. Without a world, nothing has changed.
      payload:
        type: object
        required:
          - type
          - code
          - message
        properties:
          type:
            type: string
            const: error
          code:
            type: string
            description: Stable.
          message:
            type: string
            description: For people.
          world:
            type: string
            description: The id of a world that could not step. All episodes have ended.
    lockstepReply:
      summary: Answers a step, as little-endian 64-bit floats.
      description: For each world its episode's state (0 going, 1 started, 2 terminated, 3 truncated), its tick and its number
        of rows. Then for each row an agent's id, species, reward, state (the sum of 0 going, 1 terminated, 2 truncated)
        and observation.
      contentType: application/octet-stream
      payload:
        type: string
        format: binary
  schemas:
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
    Columns:
      type: object
      additionalProperties:
        type: array
        items: {}
      description: "With layout=columns: a list for each dotted name."
    Thing:
      anyOf:
        - $ref: "#/components/schemas/HungerFoodThing"
        - $ref: "#/components/schemas/HungerSproutThing"
        - $ref: "#/components/schemas/CollisionBarrierThing"
      description: What a plugin puts on the map.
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
    Reports:
      type: object
      properties: {}
      description: What plugins report about the whole world.
    Layers:
      type: object
      additionalProperties:
        $ref: "#/components/schemas/Layer"
      description: By dotted name.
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
    Query:
      anyOf:
        - $ref: "#/components/schemas/CollisionRaycastQuery"
        - $ref: "#/components/schemas/NavigationPathQuery"
        - $ref: "#/components/schemas/NavigationRouteQuery"
        - $ref: "#/components/schemas/PerceptionSeesQuery"
        - $ref: "#/components/schemas/PerceptionRaysQuery"
      description: A world answers the queries of its plugins.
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
    TaskAgents:
      type: object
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
      additionalProperties: false
      default: {}
      description: Which creatures are agents. By default all are.
    TaskAction:
      type: object
      required:
        - command
        - arguments
      properties:
        command:
          type: object
          additionalProperties: {}
          description: Its creature is the agent.
        arguments:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 256
      additionalProperties: false
      description: A command, and those of its arguments that an agent's numbers fill.
    TaskQuery:
      type: object
      required:
        - query
        - take
      properties:
        query:
          type: object
          additionalProperties: {}
          description: Its creature is the agent.
        take:
          type: string
          maxLength: 200
          description: "The key of its result: a number, a flag or a list of them."
        size:
          type: integer
          minimum: 1
          maximum: 4096
          default: 1
          description: NaN fills what is missing.
          format: int64
        name:
          type: string
          maxLength: 200
      additionalProperties: false
      description: A query whose result is part of an observation.
    TaskNearby:
      type: object
      required:
        - of
        - radius
      properties:
        of:
          type: array
          items:
            type: string
            enum:
              - creatures
              - things
              - obstacles
              - walls
          maxItems: 4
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
      description: Each kind gives limit times dx, dz and distance, filled up with 0, 0 and radius.
    TaskObserve:
      type: object
      required: []
      properties:
        fields:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 4096
          default: []
          description: Dotted names.
        queries:
          type: array
          items:
            $ref: "#/components/schemas/TaskQuery"
          maxItems: 64
          default: []
        nearby:
          $ref: "#/components/schemas/TaskNearby"
      additionalProperties: false
      description: The numbers that each agent gets.
    Task:
      type: object
      required:
        - scenario
        - action
        - observe
      properties:
        scenario:
          type: object
          additionalProperties: {}
          description: How each episode starts, apart from its seed.
        agents:
          $ref: "#/components/schemas/TaskAgents"
        action:
          $ref: "#/components/schemas/TaskAction"
        observe:
          $ref: "#/components/schemas/TaskObserve"
        ticks:
          type: integer
          minimum: 1
          default: 1
          description: In one step.
          format: int64
        onReset:
          type: array
          items:
            type: object
            additionalProperties: {}
            description: A command.
          default: []
          description: For the start of each episode.
        reward:
          type: string
          maxLength: 200
          description: A field. A step's reward is how much it rose.
        terminated:
          type: string
          maxLength: 200
          description: A field that ends an agent's episode when it is not 0.
        maxSteps:
          type: integer
          minimum: 1
          description: After so many, an episode is truncated.
          format: int64
      additionalProperties: false
      description: What agents do and see, and what they gain.
    ActionInfo:
      type: object
      required:
        - name
        - type
      properties:
        name:
          type: string
        type:
          type: string
          enum:
            - number
            - integer
            - flag
            - choice
          description: For all but number, the number is rounded.
        min:
          type: number
        max:
          type: number
        labels:
          type: array
          items: {}
          description: Of a choice.
      description: An argument of the action's command, which one number fills.
    ObservationPart:
      type: object
      required:
        - name
        - size
      properties:
        name:
          type: string
        size:
          type: integer
          minimum: 1
          format: int64
      description: So many numbers in a row.
    StepExtra:
      type: object
      required:
        - world
      properties:
        world:
          type: integer
          minimum: 0
          description: Its place among the worlds.
          format: int64
        scenario:
          type: object
          additionalProperties: {}
          description: "For an episode that starts: keys that replace those of the task's scenario."
        commands:
          type: array
          items:
            type: object
            additionalProperties: {}
            description: A command.
          default: []
      additionalProperties: false
      description: More for one world in one step.
