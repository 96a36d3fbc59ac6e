import type { DatabaseConnection, Driver } from 'kysely';

/** Lets `explain` replace what a driver throws, so that a lost server or a full disk is not taken for a fault in Siku. */
export function explainFailures(driver: Driver, explain: (error: unknown) => Error | undefined): Driver {
  const rethrow = (error: unknown): never => {
    throw explain(error) ?? error;
  };
  const acquire = driver.acquireConnection.bind(driver);
  const known = new WeakSet<DatabaseConnection>();
  driver.acquireConnection = async () => {
    const connection = await acquire().catch(rethrow);
    if (known.has(connection)) return connection;
    known.add(connection);
    const execute = connection.executeQuery.bind(connection);
    // SQLite's throws at once, rather than rejecting.
    connection.executeQuery = <Row>(query: Parameters<typeof execute>[0]) =>
      (async () => execute<Row>(query))().catch(rethrow);
    const stream = connection.streamQuery.bind(connection);
    connection.streamQuery = async function* <Row>(...args: Parameters<typeof stream>) {
      try {
        yield* stream<Row>(...args);
      } catch (error) {
        rethrow(error);
      }
    };
    return connection;
  };
  return driver;
}
