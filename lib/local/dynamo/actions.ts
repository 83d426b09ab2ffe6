import { promisify } from 'node:util';
import batchGetItem from 'dynalite/actions/batchGetItem.js';
import batchWriteItem from 'dynalite/actions/batchWriteItem.js';
import deleteItem from 'dynalite/actions/deleteItem.js';
import getItem from 'dynalite/actions/getItem.js';
import putItem from 'dynalite/actions/putItem.js';
import query from 'dynalite/actions/query.js';
import updateItem from 'dynalite/actions/updateItem.js';
import type { Store } from 'dynalite/db/index.js';
import batchGetItemRules from 'dynalite/validations/batchGetItem.js';
import batchWriteItemRules from 'dynalite/validations/batchWriteItem.js';
import deleteItemRules from 'dynalite/validations/deleteItem.js';
import getItemRules from 'dynalite/validations/getItem.js';
import validations, { type Input, type Rules } from 'dynalite/validations/index.js';
import putItemRules from 'dynalite/validations/putItem.js';
import queryRules from 'dynalite/validations/query.js';
import updateItemRules from 'dynalite/validations/updateItem.js';

function action(rules: Rules, run: typeof getItem) {
  return {
    /** Throws what DynamoDB would answer to a malformed request. */
    parse(store: Store, request: Input): Input {
      const input = validations.checkTypes(request, rules.types);
      validations.checkValidations(input, rules.types, rules.custom, store);
      return input;
    },
    run: promisify(run),
  };
}

export type Action = ReturnType<typeof action>;

/** dynalite's own operations. There is no Scan, since no request may scan a table. */
export const actions = {
  GetItem: action(getItemRules, getItem),
  BatchGetItem: action(batchGetItemRules, batchGetItem),
  Query: action(queryRules, query),
  PutItem: action(putItemRules, putItem),
  UpdateItem: action(updateItemRules, updateItem),
  DeleteItem: action(deleteItemRules, deleteItem),
  BatchWriteItem: action(batchWriteItemRules, batchWriteItem),
};
