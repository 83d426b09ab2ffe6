import { type Method, methods } from '#functions/engines/evm/erc20/standard.ts';
import { approveProperties } from './approvals.ts';
import { commonProperties } from './common.ts';
import { getterProperties } from './getters.ts';
import type { MethodProperty, Property } from './property.ts';
import { transferFromProperties, transferProperties } from './transfers.ts';

const byMethod: Record<Method, Property[]> = {
  totalSupply: getterProperties,
  balanceOf: getterProperties,
  allowance: getterProperties,
  transfer: [...commonProperties, ...transferProperties],
  transferFrom: [...commonProperties, ...transferProperties, ...transferFromProperties],
  approve: [...commonProperties, ...approveProperties],
};

/** Every property of a call. Those of the interface and the deployment are in `deployment.ts`. */
export const properties: MethodProperty[] = methods.flatMap((method) =>
  byMethod[method].map((property) => ({ ...property, method, name: `${method}-${property.id}` })),
);
